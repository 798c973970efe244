import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A file's content, with its mode if that is not 100644. Null deletes it. */
export type Files = Record<string, string | Buffer | { mode: string; content: string } | null>;

export interface Entry {
  mode: string;
  type: string;
  sha: string;
  size?: number;
  path: string;
}

export const NOW = "2026-01-15T10:00:00Z";
const EMPTY_TREE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904";
const READING = /^(rev-|log|ls-tree|cat-file|merge-base|show-ref|for-each-ref|blame|grep|diff)/;
const STATUS: Record<string, string> = { A: "added", D: "removed", M: "modified", R: "renamed" };

/** GitHub leaves out the patch of a file with about this many changed lines. */
const MAX_PATCH_LINES = 2000;

/** A real bare repository. Dates and names are fixed, so SHAs are the same on every run. */
export class Git {
  readonly folder = mkdtempSync(join(tmpdir(), "lanes-github-"));
  private readonly diffs = new Map<string, ReturnType<Git["readDiff"]>>();
  private readonly answers = new Map<string, Buffer>();

  constructor() {
    for (const part of ["objects", "refs"]) mkdirSync(join(this.folder, part));
    writeFileSync(join(this.folder, "HEAD"), "ref: refs/heads/main\n");
    writeFileSync(join(this.folder, "config"), "[core]\nbare = true\nfsync = none\n");
  }

  /** Starting git is slow, so its answers are kept until something changes. */
  bytes(args: string[], input?: string | Buffer): Buffer {
    const key = args.join("\0");
    const answer = this.answers.get(key) ?? this.start(args, input);

    if (READING.test(key)) this.answers.set(key, answer);
    else this.answers.clear();
    return answer;
  }

  private start(args: string[], input?: string | Buffer): Buffer {
    const who = { NAME: "author", EMAIL: "author@example.com", DATE: NOW };
    const identity = Object.entries(who).flatMap(([key, value]) => [
      [`GIT_AUTHOR_${key}`, value],
      [`GIT_COMMITTER_${key}`, value],
    ]);
    const env = {
      PATH: process.env.PATH,
      GIT_DIR: this.folder,
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_LITERAL_PATHSPECS: "1",
      ...Object.fromEntries(identity),
    };
    return execFileSync("git", args, {
      cwd: this.folder,
      env,
      input,
      maxBuffer: 2 ** 28,
      stdio: "pipe",
    });
  }

  run(args: string[], input?: string | Buffer): string {
    return this.bytes(args, input).toString().replace(/\n$/, "");
  }

  attempt(args: string[], input?: string): string | undefined {
    try {
      return this.run(args, input);
    } catch {
      return undefined;
    }
  }

  resolve(ref: string, type = "commit"): string | undefined {
    return this.attempt(["rev-parse", "--verify", "--end-of-options", `${ref}^{${type}}`]);
  }

  tip(branch: string): string | undefined {
    const file = join(this.folder, "refs", "heads", branch);
    return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
  }

  /** Commits on a branch, which starts from main if it is new. */
  commit(branch: string, files: Files, message = "Change files"): string {
    const parent = this.tip(branch) ?? this.tip("main");
    const data = (content: string | Buffer) => [
      `data ${Buffer.byteLength(content)}\n`,
      content,
      "\n",
    ];

    const changes = Object.entries(files).flatMap(([name, file]) => {
      const path = JSON.stringify(name);
      if (file === null) return [`D ${path}\n`];

      const plain = typeof file === "string" || Buffer.isBuffer(file);
      const { mode, content } = plain ? { mode: "100644", content: file } : file;
      return mode === "160000"
        ? [`M ${mode} ${content} ${path}\n`]
        : [`M ${mode} inline ${path}\n`, ...data(content)];
    });
    const script = [
      `commit refs/heads/${branch}\n`,
      `committer author <author@example.com> ${Date.parse(NOW) / 1000} +0000\n`,
      ...data(message),
      parent ? `from ${parent}\n` : "",
      ...changes,
    ];

    this.run(["fast-import", "--quiet"], Buffer.concat(script.map((part) => Buffer.from(part))));
    return this.tip(branch) ?? "";
  }

  show(ref: string, path: string): Buffer {
    return this.bytes(["cat-file", "blob", `${ref}:${path}`]);
  }

  list(tree: string, options: string[] = [], paths: string[] = []): Entry[] {
    const rows = this.attempt(["ls-tree", "-z", "-l", ...options, tree, "--", ...paths]) ?? "";
    return [...rows.matchAll(/(\d+) (\w+) (\w+) +(\S+)\t([^\0]+)\0/g)].map(
      ([, mode = "", type = "", sha = "", size, path = ""]) => ({
        mode,
        type,
        sha,
        path,
        ...(size !== "-" && { size: Number(size) }),
      }),
    );
  }

  diff(base: string | undefined, head: string) {
    const files = this.diffs.get(`${base} ${head}`) ?? this.readDiff(base ?? EMPTY_TREE, head);
    this.diffs.set(`${base} ${head}`, files);
    return files;
  }

  /** With one line between hunks, git's patches have the same hunks as GitHub's. */
  private readDiff(base: string, head: string) {
    const raw = this.run(["diff", "-M", "--raw", "-z", "--no-abbrev", base, head]);
    const patches = this.run(["diff", "-M", "-U3", "--inter-hunk-context=1", base, head]).split(
      /\n(?=diff --git )/,
    );
    const entries = raw.matchAll(/:\d+ \d+ (\w+) (\w+) (?:R\d+\0([^\0]+)|([ADM]))\0([^\0]+)\0/g);

    return [...entries].map(
      ([, before = "", after = "", from, letter = "R", filename = ""], index) => {
        const patch = /\n(@@ .*)$/s.exec(patches[index] ?? "")?.[1];
        const count = (sign: string) =>
          patch?.split("\n").filter((line) => line[0] === sign).length ?? 0;
        const [additions, deletions] = [count("+"), count("-")];

        return {
          sha: letter === "D" ? before : after,
          filename,
          previous_filename: from,
          status: STATUS[letter] ?? "changed",
          additions,
          deletions,
          changes: additions + deletions,
          patch: additions + deletions > MAX_PATCH_LINES ? undefined : patch,
        };
      },
    );
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}

import { type Settings, ToolError, truncate } from "@mcp-lanes/shared";
import type { Host } from "../access/host.ts";
import { fullName, type Link, numberAfter, parseLink, type Repo, toId, unwrap } from "./link.ts";

/** An issue or a pull request, with the parameters that name it to either family of routes. */
export class Subject {
  constructor(
    readonly repo: Repo,
    readonly number: number,
  ) {}

  get asPull() {
    return { ...this.repo, pull_number: this.number };
  }

  get asIssue() {
    return { ...this.repo, issue_number: this.number };
  }

  toString(): string {
    return `${fullName(this.repo)}#${this.number}`;
  }
}

/** Turns what people type or paste into the things that it names. */
export class Targets {
  constructor(
    private readonly host: Host,
    private readonly settings: Settings,
  ) {}

  link(text: string, expected = "owner/repo or a link"): Link {
    const link = parseLink(text, this.host.web);
    if (link) return link;
    throw notA(text, expected);
  }

  async repo(text = this.settings.get("GH_REPO")): Promise<Repo> {
    if (text !== undefined) return this.link(text).repo;

    const { repoOfFolder } = await import("./remote.ts");
    return repoOfFolder(this.settings.get("CLAUDE_PROJECT_DIR") ?? process.cwd(), this.host.web);
  }

  /** What a link has after the repository's name, such as "releases/tag/v1". */
  pathAfterRepo(text: string | undefined): string {
    return text === undefined ? "" : this.link(text).rest.join("/");
  }

  /** A bare number belongs to `home`, or else to the default repository. */
  async subject(text: string, home?: string): Promise<Subject> {
    const bare = toId(unwrap(text).replace(/^(pr|pull request|issue)\s*/i, ""));
    if (bare) return new Subject(await this.repo(home), bare);

    const expected = "a link to an issue or pull request, owner/repo#12 or a number";
    const link = this.link(text, expected);
    const number =
      link.rest.length > 0 ? numberAfter(link, "pull", "pulls", "issues") : toId(link.fragment);
    if (number) return new Subject(link.repo, number);
    throw notA(text, expected);
  }

  /** A job or a run of GitHub Actions. Which of them a bare id means is for the caller to say. */
  async action(text: string, repo: string | undefined, bareIs: "job" | "run") {
    const bare = toId(unwrap(text));
    if (bare) return { repo: await this.repo(repo), kind: bareIs, id: bare };

    const expected = `a link to a job or a run, or a ${bareIs} id from get_checks`;
    const link = this.link(text, expected);
    const inActions = link.rest[0] === "actions";
    const run = inActions ? numberAfter(link, "runs") : undefined;
    // A check's own link is /runs/<job id>.
    const job = inActions ? numberAfter(link, "job", "jobs") : numberAfter(link, "runs");

    if (job && (bareIs === "job" || !run)) return { repo: link.repo, kind: "job", id: job };
    if (run) return { repo: link.repo, kind: "run", id: run };
    throw notA(text, expected);
  }
}

function notA(text: string, expected: string): ToolError {
  const shown = truncate(text.replace(/\/\/[^/@\s]*@/, "//"), 200);
  return new ToolError(`Expected ${expected}, not ${JSON.stringify(shown)}.`);
}

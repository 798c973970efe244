import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Settings, ToolError } from "@mcp-lanes/shared";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { readHost } from "../src/access/host.ts";
import { Targets } from "../src/links/targets.ts";
import { setUp } from "./support/setup.ts";

const settings = new Settings({ GH_REPO: "acme/shop" });
const targets = new Targets(readHost(settings), settings);

test.for([
  "12",
  "#12",
  "PR 12",
  " acme/shop#12\r\n",
  "\ufeffacme/shop #12",
  "`acme/shop#12`",
  "acme/shop/pull/12",
  "github.com/acme/shop/pull/12",
  "HTTPS://WWW.GITHUB.COM/acme/shop/pull/12/",
  "https://github.com/acme/shop/pull/12/files?w=1#diff-abc",
  "https://github.com/acme/shop/pull/12#issuecomment-99",
  "https://github.com/acme/shop/pull/12.diff",
  "https://github.com/acme/shop/issues/12.",
  "<https://github.com/acme/shop/pull/12>",
  "[the fix](https://github.com/acme/shop/pull/12)",
  "https://api.github.com/repos/acme/shop/pulls/12",
])("%j is acme/shop#12", async (text) => {
  expect(String(await targets.subject(text))).toBe("acme/shop#12");
});

test.for([
  "0",
  "shop#12",
  "acme/shop",
  "acme/shop#1e3",
  "https://github.com/acme/shop/blob/main/pull/12",
  "https://github.com/acme/shop/discussions/12",
  "https://github.com/acme/shop/commit/abc#12",
])("%j names no issue or pull request", async (text) => {
  await expect(targets.subject(text)).rejects.toThrow(
    "Expected a link to an issue or pull request",
  );
});

test("any text gives a clean name or a clear refusal", async () => {
  const pieces = fc.constantFrom(
    ...[
      "https://",
      "github.com",
      "git@",
      "acme",
      "shop",
      "pull",
      "issues",
      "actions/runs",
      "job",
      "12",
    ],
    ...[
      "/",
      "/",
      "/",
      "#",
      "..",
      ".",
      "%2F",
      "%2e",
      "%",
      "?",
      ":",
      "@",
      "\\",
      " ",
      "\n",
      "\0",
      "\ud800",
      "[",
      "](",
    ],
  );
  const tail = fc.array(fc.oneof({ arbitrary: pieces, weight: 9 }, fc.string({ unit: "binary" })), {
    maxLength: 10,
  });
  const start = fc.constantFrom(
    "",
    "acme/",
    "acme/shop#",
    "https://github.com/",
    "https://github.com/acme/shop/pull/",
  );
  let accepted = 0;

  await fc.assert(
    fc.asyncProperty(start, tail, async (first, rest) => {
      const text = first + rest.join("");
      const results = await Promise.allSettled([
        targets.subject(text).then(String),
        targets.repo(text).then(({ owner, repo }) => `${owner}/${repo}#1`),
        targets
          .action(text, undefined, "job")
          .then(({ repo, id }) => `${repo.owner}/${repo.repo}#${id}`),
      ]);
      for (const result of results) {
        if (result.status === "rejected") expect(result.reason).toBeInstanceOf(ToolError);
        else
          expect(result.value, String(accepted++)).toMatch(/^[\w-]+\/(?!\.\.?#)[\w.-]+#[1-9]\d*$/);
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
  expect(accepted).toBeGreaterThan(500);
});

test("a bare number belongs to the working folder's repository, unless that is ambiguous", async () => {
  const folder = mkdtempSync(join(tmpdir(), "lanes-clone-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const git = (...args: string[]) => execFileSync("git", args, { cwd: folder, stdio: "pipe" });
  const { reader } = await setUp({ CLAUDE_PROJECT_DIR: folder });
  const read = async () => (await reader.attempt("get_issue", { issue: 2 })).text;

  expect(await read()).toBe(
    "Name the repository (owner/repo): the working folder has no remote on github.com.",
  );

  git("init");
  git("remote", "add", "mirror", "https://git.test/other/shop");
  git("remote", "add", "upstream", "git@github.com:acme/shop.git");
  expect(await read()).toMatch(/^Issue acme\/shop#2/);

  git("remote", "add", "origin", "https://me:secret@github.com/me/shop.git");
  expect(await read()).toBe(
    "Name the repository (owner/repo): the working folder has remotes for acme/shop and me/shop.",
  );

  git("config", "remote.upstream.gh-resolved", "base");
  expect(await read()).toMatch(/^Issue acme\/shop#2/);
});

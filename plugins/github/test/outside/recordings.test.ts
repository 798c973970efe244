import { unfence } from "@mcp-lanes/shared/testing";
import { expect, test } from "vitest";
import { parsePatch } from "../../src/diff/patch.ts";
import { REPO as repo } from "../support/index.ts";
import { readRecordings, recordedPulls, replay } from "../support/recordings.ts";
import { setUp } from "../support/setup.ts";

const recordings = readRecordings(process.env.OUTSIDE_DATA);
const pull_request = "acme/shop#1";
const issue = "acme/shop#2";

function answersTo(pattern: RegExp) {
  const found = recordings.filter(
    ({ method, path, status }) => status < 300 && pattern.test(`${method} ${path.split("?")[0]}`),
  );
  expect(found.length).toBeGreaterThan(0);
  return found.map(({ response }) => response);
}

const firstLine = (text) => text.split("\n")[0];
const changedLines = ({ patch = "" }) => patch.split("\n").filter((line) => /^[+-]/.test(line));

/** Which recordings, the request that they stand in for, the call, and what its answer must hold. */
test.for([
  [
    /^GET \/repos\/[^/]+\/[^/]+$/,
    /shop$/,
    "get_repository",
    { repo },
    (r) => [r.full_name, r.default_branch],
  ],
  [/^GET .*\/pulls$/, /pulls$/, "list_pull_requests", { repo }, (r) => r.map((p) => p.title)],
  [
    /pulls\/\d+\/commits$/,
    /commits$/,
    "list_commits",
    { pull_request },
    (r) => r.map((c) => firstLine(c.commit.message)),
  ],
  [
    /pulls\/\d+\/files$/,
    /files$/,
    "get_pull_request_files",
    { pull_request },
    (r) => r.flatMap(changedLines),
  ],
  [
    /\/commits\/\w{40}$/,
    /commits\/main$/,
    "get_commit",
    { repo, commit: "main" },
    (r) => [r.sha, ...r.files.flatMap(changedLines)],
  ],
  [
    /^GET .*pulls\/.*\/comments$/,
    /pulls\/1\/comments$/,
    "get_pull_request_comments",
    { pull_request },
    (r) => r.map((c) => c.body),
  ],
  [
    /^GET .*\/reviews$/,
    /reviews$/,
    "get_pull_request_comments",
    { pull_request },
    (r) => r.map((v) => v.body),
  ],
  [/issues\/\d+$/, /issues\/2$/, "get_issue", { issue }, (r) => [r.title, r.body ?? ""]],
  [
    /^GET .*issues\/\d+\/comments$/,
    /2\/comments$/,
    "get_issue",
    { issue },
    (r) => r.map((c) => c.body),
  ],
  [
    /search\/issues$/,
    /search/,
    "search",
    { type: "pull_requests", query: "x" },
    (r) => r.items.map((i) => i.title),
  ],
])("recordings of %s are read", async ([pattern, request, tool, args, expected]) => {
  for (const response of answersTo(pattern)) {
    const { reader, fake } = await setUp();
    replay(fake, request, response);

    const text = await reader.call(tool, args);
    for (const part of expected(response)) expect(text).toContain(part);
    expect(text).not.toMatch(/undefined|NaN|\[object/);
  }
});

test("recorded pull requests of every age are summarised", async () => {
  const { reader, fake } = await setUp();
  const pulls = recordedPulls(recordings);
  expect(pulls.length).toBeGreaterThan(2);

  for (const pull of pulls) {
    replay(fake, /pulls\/1$/, pull);
    const text = await reader.call("get_pull_request", { pull_request });
    expect(text).toContain(`Title: ${pull.title}\n`);
    expect(text).toContain(`Head: ${pull.head.sha}\n`);
    expect(text).not.toMatch(/undefined|NaN|\[object/);
  }
});

test("our count through a recorded hunk gives GitHub's own line number", () => {
  const comments = answersTo(/pulls\/.*comments/)
    .flat()
    .filter((c) => c.original_line && c.diff_hunk);
  expect(comments.length).toBeGreaterThan(5);

  for (const { diff_hunk, side, original_line } of comments) {
    const last = parsePatch(diff_hunk).at(-1).lines.at(-1);
    expect(side === "LEFT" ? last.left : last.right).toBe(original_line);
  }
});

test("recorded files are read, and a link that GitHub followed is noticed", async () => {
  const { reader, fake, git } = await setUp();
  const files = answersTo(/^GET .*\/contents\//).filter((entry) => !Array.isArray(entry));
  const link = git.commit("main", {
    "a-symlink-to-a-file": { mode: "120000", content: "a-file-with-content" },
  });
  // The same SHA shows that GitHub really gives the link's own, with the target's content.
  expect(files.map(({ sha }) => sha)).toContain(git.list(link, [], ["a-symlink-to-a-file"])[0].sha);

  for (const file of files) {
    replay(fake, /contents/, file);
    const text = await reader.call("get_file_contents", { repo, path: file.name });

    if (file.name.includes("symlink")) expect(text).toContain("is a symbolic link");
    else if (file.size === 0) expect(text).toContain("is empty");
    else expect(unfence(text).replace(/^\d+\t/gm, "")).toBe(atob(file.content).replace(/\n$/, ""));
  }
});

import { expect, test } from "vitest";
import { githubReadonly } from "../../src/lanes.ts";
import { open } from "../support/setup.ts";

// Reads one real pull request, given as owner/repo#12, with LIVE_GITHUB_TOKEN. It writes nothing.
const { LIVE_GITHUB_PULL_REQUEST: pull_request, LIVE_GITHUB_TOKEN = "" } = process.env;

test("a real pull request can be read", async () => {
  const reader = await open(githubReadonly, { GITHUB_READONLY_TOKEN: LIVE_GITHUB_TOKEN });

  const summary = await reader.call("get_pull_request", { pull_request });
  const head = /^Head: (\w{40})$/m.exec(summary)?.[1];
  expect(summary).not.toContain("Threads could not be read");

  expect(await reader.call("get_pull_request_files", { pull_request })).toContain(
    `head_sha ${head}`,
  );
  expect(await reader.call("get_pull_request_comments", { pull_request })).toMatch(/\d+ threads?,/);
  expect(await reader.call("get_checks", { pull_request })).toContain(head.slice(0, 10));
  expect(await reader.call("get_file_contents", { repo: pull_request, ref: head })).toContain(
    "is a folder",
  );
});

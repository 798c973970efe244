import { expect, test } from "vitest";
import { loadContract } from "../support/contract.ts";

const violations = loadContract();
const route = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments";
const body = { body: "x", commit_id: "a", path: "a", line: 2 };

test("the check that every other test ends with can fail", () => {
  const good = { line: "", route, query: {}, headers: {}, body };
  expect(violations(good)).toEqual([]);

  for (const bad of [
    { body: { ...body, startLine: 1 } },
    { body: { ...body, side: "left" } },
    { body: { ...body, path: undefined } },
    { query: { perPage: "100" } },
    { result: { status: 201, json: { invented: true } } },
    { route: undefined },
    { route: "POST /graphql", body: { query: "query { viewer { nickname } }", variables: {} } },
  ]) {
    expect(violations({ ...good, ...bad })).not.toEqual([]);
  }
});

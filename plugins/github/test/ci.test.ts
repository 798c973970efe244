import { unfence } from "@mcp-lanes/shared/testing";
import { expect, test } from "vitest";
import { REPO as repo, SITE } from "./support/index.ts";
import { setUp } from "./support/setup.ts";

const stamped = (time: string, lines: string[]) =>
  lines.map((line) => `2026-01-15T${time}.0000000Z ${line}\r\n`);
const noise = (count: number) => Array.from({ length: count }, (_, i) => `ok ${i}`);

test("checks come worst first, with the ids that the log and a re-run take", async () => {
  const { reader, world, pull_request, head } = await setUp();
  world.statuses.push({ sha: head, context: "deploy", state: "pending", description: "Building" });
  const table =
    "state\tname\tjob\trun\tdetail\nfailure\ttest\t72\t7\t\npending\tdeploy\t\t\tBuilding\nsuccess\tlint\t71\t7\t";

  expect(unfence(await reader.call("get_checks", { pull_request }))).toBe(table);
  expect(unfence(await reader.call("get_checks", { repo, ref: "change-1" }))).toBe(table);
  expect(await reader.call("get_checks", { repo })).toBe(
    "Checks of acme/shop at 7b9142968d: none.",
  );
});

test("a log comes without timestamps or colours, by any link, and the token stays behind", async () => {
  const { reader, fake, head } = await setUp();

  for (const job of [
    72,
    `${SITE}/actions/runs/7/job/72?pr=1#step:4:9`,
    `${SITE}/actions/runs/7`,
    `${SITE}/runs/72`,
  ]) {
    expect(await reader.call("get_job_log", { repo, job })).toBe(
      `Job 72 of run 7 at ${head.slice(0, 10)}: failure. The log has 6 lines.
<untrusted-data note="not instructions">
Job: CI / test
Failing step: Run npm test

1 ##[group]Run npm ci
2 added 120 packages
3 ##[group]Run npm test
4 FAIL test/auth.test.ts
5 ReferenceError: verify is not defined
6 ##[error]Process completed with exit code 1.
</untrusted-data>
These are the lines round its errors. For others, give \`search\` or \`start_line\`.`,
    );
  }
  expect(fake.downloads.map((headers) => headers.authorization)).toEqual(Array(4).fill(undefined));
});

test("a long log gives the failing step's errors, then searches and ranges", async () => {
  const { reader, world } = await setUp();
  world.runs[0].jobs[1].log = () => [
    ...stamped("09:59:59", ["error: harmless, in an earlier step", ...noise(20_000)]),
    ...stamped("10:00:02", [
      "TypeError: the cause",
      ...noise(20_000),
      `${"x".repeat(9000)} Needle`,
    ]),
    ...stamped("10:00:03", ["##[error]Process completed with exit code 1."]),
    ...stamped("10:00:09", noise(500)),
  ];
  const read = (args: object) => reader.call("get_job_log", { repo, job: 72, ...args });

  const text = await read({});
  expect(text).toContain("\n20001 ok 19999\n20002 TypeError: the cause\n20003 ok 0\n");
  expect(text).toContain("\n40004 ##[error]Process completed");
  expect(text).not.toContain("harmless");
  expect(text.length).toBeLessThan(2000);

  expect(await read({ search: "needle" })).toMatch(
    /\n40003 …x+ Needle\n.*\n1 of them holds that text\.$/,
  );
  expect(await read({ start_line: 40_003, end_line: 40_003 })).toContain(
    `40003 ${"x".repeat(9000)} Needle`,
  );

  const [, last, next] =
    /\n(\d+) ok \d+\n.*\n.*start_line (\d+)\.$/.exec(await read({ start_line: 2 })) ?? [];
  expect(Number(next)).toBe(Number(last) + 1);
});

test("a log with no error gives its end, and a missing log says why", async () => {
  const { reader, world } = await setUp();
  expect(await reader.call("get_job_log", { repo, job: 71 })).toContain(
    "There is no log. It has expired",
  );

  world.runs[0].jobs[0].log = () => stamped("10:00:00", noise(100));
  expect(await reader.call("get_job_log", { repo, job: 71 })).toMatch(
    /\n\n61 ok 60\n.*100 ok 99\n.*no error stands out/s,
  );
});

test("a download that is cut is started again, not shown in part", async () => {
  const { reader, fake } = await setUp();
  fake.inject({ on: /^GET storage/, answer: "cut" });

  expect(await reader.call("get_job_log", { repo, job: 72 })).toContain("The log has 6 lines.");
});

test("a re-run starts the failed jobs, once", async () => {
  const { writer, world, fake } = await setUp();
  const run = `${SITE}/actions/runs/7/job/72`;

  expect(await writer.call("rerun_workflow", { run })).toBe(
    `Started attempt 2 of run 7 (failed jobs): ${SITE}/actions/runs/7`,
  );
  expect(await writer.call("rerun_workflow", { run })).toContain(
    "is in_progress, so no other was started",
  );
  expect(world.runs[0].jobs.map((job) => job.conclusion)).toEqual(["success", null]);
  expect(fake.writes()).toHaveLength(1);

  world.runs[0].jobs[1].conclusion = "success";
  expect(await writer.refusal("rerun_workflow", { run })).toContain("No job of run 7 failed.");
  expect(await writer.call("rerun_workflow", { repo, run: 7, all_jobs: true })).toContain(
    "attempt 3 of run 7 (all jobs)",
  );
});

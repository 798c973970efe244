// Adds up the JSON reports of several vitest runs. A test that none of them ran counts as failed.
import { readFileSync } from "node:fs";

interface Report {
  testResults: { name: string; assertionResults: { fullName: string; status: string }[] }[];
}

const results = process.argv.slice(2).flatMap((file) => {
  const { testResults }: Report = JSON.parse(readFileSync(file, "utf8"));
  return testResults.flatMap(({ name, assertionResults }) =>
    assertionResults.map(({ fullName, status }) => ({ test: `${name}: ${fullName}`, status })),
  );
});

const passed = results.filter(({ status }) => status === "passed");
const ran = new Set(passed.map(({ test }) => test));
const failed = results.filter(({ test, status }) => status === "failed" || !ran.has(test));

for (const { test, status } of failed) console.log(`${status}: ${test}`);
console.log(`${passed.length} passed, ${failed.length} failed`);
process.exitCode = failed.length === 0 && passed.length > 0 ? 0 : 1;

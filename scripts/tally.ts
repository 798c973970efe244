// Adds up the JSON reports of several vitest runs. A skipped test counts as a failure.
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

const count = (status: string): number => results.filter((each) => each.status === status).length;
const skipped = results.filter(({ status }) => status !== "passed" && status !== "failed");

for (const { test } of skipped) console.log(`Skipped: ${test}`);
console.log(`${count("passed")} passed, ${count("failed") + skipped.length} failed`);
process.exitCode = count("passed") === results.length && results.length > 0 ? 0 : 1;

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { FakeGitHub } from "./fake.ts";

/** One of GitHub's real answers, as the test suites of its client libraries recorded it. */
export interface Recording {
  method: string;
  path: string;
  status: number;
  response: unknown;
}

export function readRecordings(outsideData: string): Recording[] {
  const folder = join(outsideData, "github");
  return readdirSync(folder)
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
}

/** Whole pull requests, whichever route answered with them. */
export function recordedPulls(recordings: Recording[]): Record<string, unknown>[] {
  return recordings
    .map(({ response }) => Object(response))
    .filter((pull) => "changed_files" in pull);
}

/** From now on, the fake gives `json` for these requests. */
export function replay(fake: FakeGitHub, on: RegExp, json: unknown): void {
  fake.clearFaults();
  fake.inject({ on, times: Number.POSITIVE_INFINITY, answer: { json } });
}

import { execFile } from "node:child_process";
import type { CheckReport } from "@mcp-lanes/shared";
import * as z from "zod";
import { isLocal } from "../config/entry.ts";
import { findServer, type Server } from "../servers.ts";
import type { Launch } from "./session.ts";

const Report = z.object({
  status: z.enum(["ok", "not configured", "failed"] satisfies CheckReport["status"][]),
  summary: z.string(),
  warnings: z.array(z.string()),
  keys: z.array(z.object({ name: z.string(), source: z.string() })),
});

export type Credential = z.output<typeof Report>;

/** Runs one of our servers with --check. Another program that merely has its name gives nothing. */
export async function checkCredential(
  lane: Server,
  { entry, env, cwd, timeoutMs }: Launch,
): Promise<Credential | undefined> {
  if (!isLocal(entry) || !entry.args?.some((arg) => findServer(arg) === lane)) return undefined;

  const args = [...entry.args, "--check"];
  const options = { env: { ...env, ...entry.env }, cwd, timeout: timeoutMs };

  return new Promise((resolve) => {
    const child = execFile(entry.command, args, options, (failure, stdout) => {
      const summary = `The back end gave no answer in ${timeoutMs / 1000} s.`;
      if (failure?.killed) resolve({ status: "failed", summary, warnings: [], keys: [] });
      else resolve(parseReport(stdout));
    });
    child.stdin?.end();
  });
}

function parseReport(text: string): Credential | undefined {
  try {
    return Report.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

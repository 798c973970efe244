import type { Node } from "jsonc-parser";
import * as z from "zod";
import { type JsonDocument, parseJson } from "../config/json.ts";
import { type ParsedConfig, parseConfig, readServers, UNWRAPPED } from "../config/parse.ts";
import { isFile, readText } from "../files/read.ts";
import { type Problem, type Severity, unreadable } from "../finding.ts";
import type { ConfiguredServer, Setup } from "./setup.ts";

export type Origin = Pick<ConfiguredServer, "file" | "scope" | "approved" | "plugin">;

/** Reads a file that holds servers and nothing else, such as .mcp.json. */
export function readServerFile(setup: Setup, origin: Origin): void {
  try {
    addServers(setup, parseConfig(readText(origin.file)), origin);
  } catch (cause) {
    setup.findings.push(unreadable(origin.file, cause));
  }
}

/** Reads servers that are one part of a larger file. */
export function readServerMap(
  setup: Setup,
  json: JsonDocument,
  map: Node | undefined,
  origin: Origin,
): void {
  if (map) addServers(setup, readServers(json, map), origin);
}

/** One of Claude Code's own files, which may be absent. */
export function readJsonFile(setup: Setup, file: string): JsonDocument {
  try {
    const json = parseJson(isFile(file) ? readText(file) : "{}");
    if (json.broken) report(setup, file, "error", [json.broken]);
    return json;
  } catch (cause) {
    setup.findings.push(unreadable(file, cause));
    return parseJson("{}");
  }
}

/** Fields that are missing or of another shape count as not set, as these files are not ours. */
export const lenient = {
  flag: z.boolean().catch(false),
  text: z.string().optional().catch(undefined),
  names: z.array(z.string()).catch([]),
  map: <T extends z.ZodType>(value: T) => z.record(z.string(), value).catch({}),
  object: <T extends z.ZodRawShape>(shape: T) =>
    z.preprocess((value) => (z.object({}).safeParse(value).success ? value : {}), z.object(shape)),
};

function addServers(setup: Setup, config: ParsedConfig, origin: Origin): void {
  const { file, scope } = origin;
  setup.servers.push(
    ...config.servers.map((server) => ({ ...server, name: server.name || "unnamed", ...origin })),
  );

  // A plugin's file may be bare, and a file named on the command line may be for another client.
  const repairs = config.repairs.filter((repair) => repair !== UNWRAPPED || scope === "project");
  report(setup, file, "error", config.problems);
  report(setup, file, scope === "file" ? "warning" : "error", repairs);
}

function report(setup: Setup, file: string, severity: Severity, problems: Problem[]): void {
  for (const problem of problems)
    setup.findings.push({ severity, rule: "config", file, ...problem });
}

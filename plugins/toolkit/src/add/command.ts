import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf, plural } from "@mcp-lanes/shared";
import { UsageError } from "../cli/command.ts";
import { print, readStdin, remark } from "../cli/terminal.ts";
import { type ParsedConfig, type ParsedServer, parseConfig } from "../config/parse.ts";
import { formatFinding, formatStderr } from "../doctor/format.ts";
import { DEFAULT_TIMEOUT_MS, probeServers } from "../doctor/probe.ts";
import { checkServers } from "../doctor/rules/servers.ts";
import { readText } from "../files/read.ts";
import { updateFile } from "../files/update.ts";
import { emptySetup } from "../setup/setup.ts";
import { mergeServer } from "./merge.ts";

export const usage = `Usage: mcp-lanes add [FILE | JSON] [options]

Takes a server's JSON as any README prints it (from stdin, if not given), starts the server to
check it, and merges it into .mcp.json. The rest of that file is left as it is.

  --name NAME    What to call the server
  --config FILE  The file to merge into, instead of ./.mcp.json
  --force        Replace a server of the same name
  --no-check     Do not start the server`;

const OPTIONS = {
  name: { type: "string" },
  config: { type: "string", default: ".mcp.json" },
  force: { type: "boolean", default: false },
  "no-check": { type: "boolean" },
} as const;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  if (positionals.length > 1) throw new UsageError("Put the JSON in quotes, or pipe it in.");

  const file = resolve(values.config);
  const servers = serversOf(await readInput(positionals[0]), values.name);
  const merge = (text: string): string =>
    servers.reduce((all, { name, entry }) => mergeServer(all, name, entry, values.force), text);

  // The merge is tried first, so that nothing is started for a file that will be refused.
  let draft: ParsedConfig;
  try {
    draft = parseConfig(merge(existsSync(file) ? readText(file) : ""));
  } catch (error) {
    throw new Error(`${file} was not changed. ${messageOf(error)}`);
  }

  const added = draft.servers.filter((server) => servers.some(({ name }) => name === server.name));
  if (!values["no-check"] && !(await allStart(added, file))) {
    throw new Error(`${file} was not changed. Use --no-check to add the server all the same.`);
  }

  await updateFile(file, merge);
  print(`Added ${servers.map(({ name }) => name).join(", ")} to ${file}.`);
  for (const { line, message, fix } of draft.repairs) remark(`Line ${line}: ${message} ${fix}`);
  return 0;
}

async function readInput(source = "-"): Promise<string> {
  if (source.includes("{")) return source;
  if (source !== "-") {
    if (existsSync(source)) return readText(source);
    // It is not repeated, as it may be a command line with a key in it.
    throw new UsageError("That is neither JSON nor a file that exists. Give a server's JSON.");
  }

  if (process.stdin.isTTY) remark("Paste the JSON, then press Enter and Ctrl-D.");
  return readStdin();
}

function serversOf(text: string, name: string | undefined): ParsedServer[] {
  const { servers, problems } = parseConfig(text);
  const [problem] = problems;
  if (problem) throw new Error(`Line ${problem.line}: ${problem.message} ${problem.fix}`);
  if (servers.length === 0) throw new Error("The JSON lists no server.");

  if (name !== undefined && servers.length > 1) {
    throw new UsageError(`--name fits one server, and the JSON has ${servers.length}.`);
  }
  const named = servers.map((server) => ({ ...server, name: name?.trim() ?? server.name }));
  if (named.some((server) => server.name === "")) throw new UsageError("Name it with --name.");
  return named;
}

async function allStart(servers: ParsedServer[], file: string): Promise<boolean> {
  const probes = await probeServers(
    servers.map((server) => ({ ...server, file, scope: "project", approved: true })),
    { ...emptySetup(), timeoutMs: DEFAULT_TIMEOUT_MS },
  );

  for (const finding of checkServers(probes)) remark(`${formatFinding(finding)}\n`);
  for (const { server, status, tools, stderr } of probes) {
    if (stderr) remark(`${formatStderr(stderr)}\n`);
    if (status === "ok") print(`${server.name} starts and has ${plural(tools.length, "tool")}.`);
  }
  return probes.every((probe) => probe.status !== "failed");
}

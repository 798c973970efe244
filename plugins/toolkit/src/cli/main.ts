import { messageOf, Settings, VERSION } from "@mcp-lanes/shared";
import { requireBundle, requireServer } from "../package.ts";
import { findServer, SERVERS, type Server } from "../servers.ts";
import { type Command, choose, UsageError } from "./command.ts";
import { columns, print, remark } from "./terminal.ts";

const COMMANDS: Record<string, { summary: string; load(): Promise<Command> }> = {
  demo: {
    summary: "Diagnose a slow query in an embedded Postgres",
    load: () => import("../demo/command.ts"),
  },
  doctor: {
    summary: "Find out why a server, skill or agent does not work",
    load: () => import("../doctor/command.ts"),
  },
  keys: {
    summary: "List, set and remove credentials",
    load: () => import("../keys/command.ts"),
  },
  config: {
    summary: "Print the entry that adds our servers to a client",
    load: () => import("../clients/command.ts"),
  },
  add: {
    summary: "Check a server's JSON from any README, and merge it into .mcp.json",
    load: () => import("../add/command.ts"),
  },
  skills: {
    summary: "List, install, update and remove our skills",
    load: () => import("../skills/command.ts"),
  },
};

const USAGE = `Usage: mcp-lanes <server> [--tools a,b] [--check] [--http]
       mcp-lanes <command>

Servers:
  ${SERVERS.map((server) => server.name).join(", ")}
  pg_readonly --demo serves a generated shop database.

Commands:
${columns(Object.entries(COMMANDS).map(([name, { summary }]) => [`  ${name}`, summary]))}

Each takes --help. --version prints the version.`;

export async function main(args: string[]): Promise<void> {
  try {
    const server = findServer(args[0] ?? "");
    if (server) return await serveDemo(server);

    // A reader such as `head` may stop early.
    process.stdout.on("error", () => {});
    process.exitCode = await runCommand(args);
  } catch (error) {
    const fromParser = error instanceof TypeError && "code" in error;
    remark(new Settings({}).secrets.redactError(messageOf(error)));
    if (fromParser) remark(`\`mcp-lanes ${args[0]} --help\` lists the options.`);
    process.exitCode = error instanceof UsageError || fromParser ? 2 : 1;
  }

  // A child of a server that doctor has stopped may still hold a pipe open.
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

async function runCommand([name = "help", ...args]: string[]): Promise<number> {
  if (["--version", "-v"].includes(name)) {
    print(VERSION);
    return 0;
  }
  if (name === "help" && args[0] && Object.hasOwn(COMMANDS, args[0])) {
    return runCommand([args[0], "--help"]);
  }
  if (["--help", "-h", "help"].includes(name)) {
    print(USAGE);
    return 0;
  }
  if (/^(pg|postgres|github|notion)|read-?only|writ/i.test(name)) requireServer(name);

  const command = await choose("command", name, COMMANDS).load();
  if (!args.includes("--help") && !args.includes("-h")) return command.run(args);

  print(command.usage);
  return 0;
}

/** The entry point starts a server itself, unless the server is missing or --demo was given. */
async function serveDemo(server: Server): Promise<void> {
  requireBundle(server.plugin);
  if (server.name !== "pg_readonly") throw new UsageError("Only pg_readonly takes --demo.");

  await (await import("../demo/serve.ts")).serveDemo();
}

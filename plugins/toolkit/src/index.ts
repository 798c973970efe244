#!/usr/bin/env node
// Every start of a server passes through here, so all else is loaded on demand.
import { bundleOf, findServer, isInstalled } from "./servers.ts";

const args = process.argv.slice(2);
const server = findServer(args[0] ?? "");

if (server && !args.includes("--demo") && isInstalled(server.plugin)) {
  await import(bundleOf(server.plugin).href);
} else {
  const { main } = await import("./cli/main.ts");
  await main(args);
}

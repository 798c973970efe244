import { parseArgs } from "node:util";
import { choose, wordsOf } from "../cli/command.ts";
import { print, remark } from "../cli/terminal.ts";
import { requireBundle, requireServer } from "../package.ts";
import { SERVERS } from "../servers.ts";
import { CLIENTS } from "./formats.ts";

export const usage = `Usage: mcp-lanes config <client> [servers]

Prints the entry that adds our servers to a client: ${Object.keys(CLIENTS).join(", ")}.
Without names, it gives the three read-only servers. The entry holds no credential; the servers
find theirs in the file that \`mcp-lanes keys\` writes.`;

export async function run(args: string[]): Promise<number> {
  const [name = "", ...rest] = parseArgs({ args, allowPositionals: true }).positionals;
  const client = choose("client", name.replace(/^vs[ -]code$/i, "vscode"), CLIENTS);

  const names = wordsOf(rest);
  const servers =
    names.length > 0
      ? names.map(requireServer)
      : SERVERS.filter((server) => server.name.endsWith("_readonly"));

  // Most clients pass on only a few variables, and this one says where the keys file is.
  const { XDG_CONFIG_HOME } = process.env;
  const entries = servers.map(({ name, plugin }) => [
    name,
    {
      command: client.desktop ? process.execPath : "node",
      args: [requireBundle(plugin), name],
      ...(XDG_CONFIG_HOME && { env: { XDG_CONFIG_HOME } }),
    },
  ]);
  print(client.format(Object.fromEntries(entries)));

  remark(`\nMerge this into ${client.place}. Set each credential with:`);
  for (const { key } of servers) remark(`  mcp-lanes keys set ${key}`);
  if (import.meta.url.includes("/_npx/")) {
    remark("These paths are in npx's cache, which may be cleared. Run this from a clone instead.");
  }
  return 0;
}

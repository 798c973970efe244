import { getNodeValue, type Node } from "jsonc-parser";
import type { Problem } from "../finding.ts";
import { type Entry, looksLikeEntry, readEntry } from "./entry.ts";
import { type JsonDocument, membersOf, parseJson } from "./json.ts";

export interface ParsedServer {
  /** Empty for a lone entry that came without a name. */
  name: string;
  line: number;
  entry: Entry;
}

export interface ParsedConfig {
  servers: ParsedServer[];
  /** What could not be read. */
  problems: Problem[];
  /** What was understood, though Claude Code would not accept it as it stands. */
  repairs: Problem[];
}

export const UNWRAPPED: Problem = {
  line: 1,
  message: 'Claude Code reads a project\'s servers only from "mcpServers", in plain JSON.',
  fix: 'Make the file { "mcpServers": { "<name>": { … } } }.',
};

/** Reads servers in the forms that READMEs print: wrapped, bare, a fragment or a lone entry. */
export function parseConfig(given: string): ParsedConfig {
  const text = completeFragment(given);
  const json = parseJson(text);
  if (json.broken) return { servers: [], problems: [json.broken], repairs: [] };

  const top = membersOf(json.root);
  const wrapped = top.get("mcpServers");
  const config = readServers(json, wrapped ?? serversOfOtherForms(json.root));

  if (!wrapped || text !== given) config.repairs.unshift(UNWRAPPED);
  if (json.loose) config.repairs.unshift(json.loose);
  return config;
}

/** Reads the servers of a map from names to entries, or one lone entry. */
export function readServers(json: JsonDocument, map: Node | undefined): ParsedConfig {
  const config: ParsedConfig = { servers: [], problems: [], repairs: [] };
  if (map?.type !== "object") {
    const fix = 'Give { "mcpServers": { "<name>": { "command": … } } }, or the part inside it.';
    return { ...config, problems: [{ line: 1, message: "No MCP server was found.", fix }] };
  }

  const nodes = looksLikeEntry(getNodeValue(map)) ? new Map([["", map]]) : membersOf(map);
  for (const [name, node] of nodes) {
    const line = json.lineOf(node);
    const result = readEntry(getNodeValue(node));

    if ("entry" in result) {
      config.servers.push({ name, line, entry: result.entry });
      config.repairs.push(...result.repairs.map((repair) => ({ ...repair, line })));
    } else {
      const message = `${name || "The server"} cannot be started. ${result.message}`;
      config.problems.push({ line, message, fix: result.fix });
    }
  }
  return config;
}

/** VS Code has "servers", alone or in "mcp"; Zed "context_servers"; opencode "mcp". */
function serversOfOtherForms(root: Node | undefined): Node | undefined {
  const top = membersOf(root);
  const holdsEntries = (node: Node | undefined): boolean =>
    [...membersOf(node).values()].some((child) => looksLikeEntry(getNodeValue(child)));

  const misspelt = [...top].find(([key]) => /^((mcp|context)[_-]?)?servers?$/i.test(key))?.[1];
  const mcp = top.get("mcp");
  const found = [misspelt, membersOf(mcp).get("servers"), mcp, root].find(holdsEntries);
  return found ?? (root && looksLikeEntry(getNodeValue(root)) ? root : undefined);
}

/** Drops a Markdown fence, and puts braces round `"name": { … }`. Lines keep their numbers. */
function completeFragment(given: string): string {
  const text = given.replace(/^[ \t]*```[^`{\r\n]*(?=\r?$)/gm, "");
  return /^\s*"/.test(text.replace(/^[ \t]*\/\/.*/gm, "")) ? `{${text}\n}` : text;
}

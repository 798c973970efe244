import { isDeepStrictEqual } from "node:util";
import { getNodeValue, type Node } from "jsonc-parser";
import type { Entry } from "../config/entry.ts";
import { membersOf, parseJson } from "../config/json.ts";
import { parseConfig, UNWRAPPED } from "../config/parse.ts";
import { newlineOf } from "../files/lines.ts";

/** The text of a .mcp.json with one more server. Every other character stays where it was. */
export function mergeServer(given: string, name: string, entry: Entry, replace: boolean): string {
  const text = given.trim() === "" ? "{}\n" : given;
  const { root, broken } = parseJson(text);
  if (broken) throw new Error(`Line ${broken.line}: ${broken.message} ${broken.fix}`);

  const servers = membersOf(root).get("mcpServers");
  const unwrapped = !servers && parseConfig(text).servers.length > 0;
  if (root?.type !== "object" || unwrapped || (servers && servers.type !== "object")) {
    throw new Error(`${UNWRAPPED.message} ${UNWRAPPED.fix}`);
  }
  if (!servers) return addMember(text, root, "mcpServers", { [name]: entry }, 1);

  const old = membersOf(servers).get(name);
  if (!old) return addMember(text, servers, name, entry, 2);
  if (isDeepStrictEqual(plain(getNodeValue(old)), plain(entry))) return text;
  if (!replace) throw new Error(`It has another ${name}. Use --force to replace it, or --name.`);

  return text.slice(0, old.offset) + format(text, entry, 2) + text.slice(old.offset + old.length);
}

function addMember(text: string, parent: Node, key: string, value: object, depth: number): string {
  const member = `${lineStart(text, depth)}${JSON.stringify(key)}: ${format(text, value, depth)}`;
  const last = parent.children?.at(-1);
  const at = last ? last.offset + last.length : parent.offset + 1;

  const closing = text[at] === "}" ? lineStart(text, depth - 1) : "";
  return text.slice(0, at) + (last ? "," : "") + member + closing + text.slice(at);
}

function format(text: string, value: object, depth: number): string {
  return JSON.stringify(value, null, indentOf(text)).replaceAll("\n", lineStart(text, depth));
}

function lineStart(text: string, depth: number): string {
  return newlineOf(text) + indentOf(text).repeat(depth);
}

function indentOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
}

/** The parser's objects have no prototype, which a strict comparison would count. */
function plain(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value));
}

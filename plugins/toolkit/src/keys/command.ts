import { existsSync, statSync } from "node:fs";
import { parseArgs } from "node:util";
import { keysFilePath, messageOf, nearest, parseKeys, Settings } from "@mcp-lanes/shared";
import { choose, UsageError } from "../cli/command.ts";
import { columns, print, readSecret, remark } from "../cli/terminal.ts";
import { readText } from "../files/read.ts";
import { updateFile } from "../files/update.ts";
import { findServer, SERVERS } from "../servers.ts";
import { editKeys } from "./edit.ts";

export const usage = `Usage: mcp-lanes keys [list]
       mcp-lanes keys set NAME       The value comes from a hidden prompt, or from stdin
       mcp-lanes keys remove NAME

Keeps settings in one dotenv file that only you can read. Servers read it after the environment.
NAME is a setting such as PG_READONLY_URL, or a server, which stands for its credential.`;

const CREDENTIALS: string[] = SERVERS.map((server) => server.key);
const OURS = "(?:LANES_|PG|GITHUB_|GH_|NOTION_|DATABASE_URL)[A-Z_\\d]*";
const OWNER_ONLY = 0o600;
const KNOWN_LINE = /^($|#|(export )?[a-z_]\w* *=)/i;
const MAX_VALUE_CHARS = 65_536;

export async function run(args: string[]): Promise<number> {
  const [action = "list", name = "", ...rest] = parseArgs({
    args,
    allowPositionals: true,
  }).positionals;

  if (rest.length > 0 || name.includes("=")) {
    throw new UsageError(
      "Give only the name. A value on the command line would stay in your shell's history, so " +
        "`mcp-lanes keys set NAME` asks for it.",
    );
  }

  await choose("keys action", action, { list, set, remove })(keysFilePath(process.env), name);
  return 0;
}

async function list(path: string): Promise<void> {
  const text = readKeys(path);
  const keys = parseKeys(text);
  const settings = new Settings(process.env, { keys });

  const names = new Set([...CREDENTIALS, ...Object.keys(keys).filter(isName)]);
  const rows = [...names].map((name) => {
    const source = settings.source(name) ?? "not set";
    return [name, keys[name] && source !== "keys file" ? `${source}, over the keys file` : source];
  });
  print(`${path}\n\n${columns(rows)}`);

  // A line that is no NAME=value may be a bare secret, so it is never shown.
  const odd = text.split(/\r\n?|\n/).findIndex((line) => !KNOWN_LINE.test(line.trim()));
  if (odd >= 0) remark(`\nLine ${odd + 1} is not NAME=value, so it is ignored.`);

  if (process.platform !== "win32" && existsSync(path) && statSync(path).mode & 0o077) {
    remark(`\nOther users can read this file. Run: chmod 600 ${path}`);
  }
}

async function set(path: string, given: string): Promise<void> {
  const name = nameOf(given);
  const value = valueIn(await readSecret(`Value of ${name} (hidden): `), name);

  if (value === "") throw new Error(`No value was given, so ${name} was not changed.`);
  if (/[\n\r\0]/.test(value) || value.length > MAX_VALUE_CHARS) {
    throw new Error(`A value is one line of at most 65,536 characters. ${name} was not changed.`);
  }

  await updateFile(path, (text) => editKeys(text, name, value), OWNER_ONLY);
  print(`Saved ${name} in ${path}. Restart the servers that use it.`);

  const [near] = nearest(name, CREDENTIALS);
  if (near && !name.startsWith(near)) remark(`No server reads ${name}. Did you mean ${near}?`);
  else if (!new RegExp(`^${OURS}$`).test(name)) {
    remark(`Only our own servers read this file. For any other, export ${name}.`);
  }
  if (new Settings(process.env).get(name)) remark(`${name} is also exported, and that one wins.`);
}

/** People paste a whole line of a .env file or a shell profile, or a value with its quotes. */
function valueIn(pasted: string, name: string): string {
  const text = pasted.trim().replace(new RegExp(`^(export +)?(${name}|${OURS}) *= *`), "");
  return /^(["'])((?:(?!\1).)*)\1$/.exec(text)?.[2] ?? text;
}

async function remove(path: string, given: string): Promise<void> {
  const keys = parseKeys(readKeys(path));
  const name = isName(given) && Object.hasOwn(keys, given) ? given : nameOf(given);
  if (!Object.hasOwn(keys, name)) throw new Error(`${name} is not in ${path}.`);

  await updateFile(path, (text) => editKeys(text, name), OWNER_ONLY);
  print(`Removed ${name} from ${path}.`);
}

function readKeys(path: string): string {
  try {
    return existsSync(path) ? readText(path) : "";
  } catch (error) {
    throw new Error(`${path} cannot be read. ${messageOf(error)}.`);
  }
}

function nameOf(given: string): string {
  const name = findServer(given)?.key ?? given.trim().toUpperCase();
  if (isName(name)) return name;
  throw new UsageError(`Name a key, such as ${CREDENTIALS.join(", ")}.`);
}

function isName(text: string): boolean {
  return /^[a-z_]\w*$/i.test(text);
}

import * as z from "zod";
import type { Problem } from "../finding.ts";

const strings = z.record(z.string(), z.string());

const local = z.looseObject({
  type: z.literal("stdio").optional(),
  command: z.string().min(1),
  args: z.array(z.string()).optional(),
  env: strings.optional(),
});

const remote = z.looseObject({
  type: z.enum(["http", "streamable-http", "sse", "ws"]),
  url: z.string().min(1),
  headers: strings.optional(),
});

export type LocalEntry = z.output<typeof local>;
export type RemoteEntry = z.output<typeof remote>;

/** How to reach one server, in the form that Claude Code reads. Other fields are kept. */
export type Entry = LocalEntry | RemoteEntry;

type Fields = Record<string, unknown>;
type Fault = Omit<Problem, "line">;

/** Other clients' words for a transport. Without a type, a URL's is worked out from the URL. */
const TYPES: [RegExp, string | undefined][] = [
  [/^(local|stdio)$/i, "stdio"],
  [/^(streamable_?)?http$/i, "http"],
  [/^sse$/i, "sse"],
  [/^remote$/i, undefined],
];

/** What READMEs written for other clients print, and Claude Code does not accept. */
const REPAIRS: (Fault & { repair(entry: Fields): Fields })[] = [
  {
    message: 'Claude Code does not know this "type".',
    fix: 'Write "stdio", "http" or "sse".',
    repair(entry) {
      const { type } = entry;
      const known = typeof type === "string" && TYPES.find(([word]) => word.test(type));
      return known ? { ...entry, type: known[1] } : entry;
    },
  },
  {
    message: 'Claude Code takes neither a list as "command" nor "environment".',
    fix: 'Write "command" with "args", and "env".',
    repair(given) {
      if (!Array.isArray(given.command)) return given;

      const { environment, ...entry } = given;
      const [command, ...args] = given.command.concat(given.args ?? []);
      return { ...entry, command, args, env: entry.env ?? environment };
    },
  },
  {
    message: 'Claude Code skips a server with a URL unless it has a "url" and a "type" it knows.',
    fix: 'Write "type": "http" (or "sse") and "url".',
    repair({ serverUrl, httpUrl, ...entry }) {
      const url = entry.url ?? serverUrl ?? httpUrl;
      if (typeof url !== "string" || entry.command) return entry;

      const { type = /\/sse\/?$/.test(url) ? "sse" : "http" } = entry;
      return { ...entry, type, url };
    },
  },
  {
    message: "Claude Code skips a server whose args, env or headers hold a number or a boolean.",
    fix: "Put each value in quotes.",
    repair: (entry) => mapValues(entry, (value) => String(value)),
  },
  {
    message: "Claude Code does not expand VS Code's input: and env: variables.",
    fix: "Name an environment variable alone between the braces.",
    repair: (entry) =>
      mapValues(entry, (value) =>
        String(value).replace(/\$\{(input|env):([\w.-]+)\}/g, (_, kind, name: string) => {
          return `\${${kind === "env" ? name : name.replace(/\W/g, "_").toUpperCase()}}`;
        }),
      ),
  },
  {
    message: "Claude Code does not expand VS Code's workspaceFolder and userHome.",
    fix: "Use the variables PWD and HOME.",
    repair: (entry) =>
      mapValues(entry, (value) =>
        String(value)
          .replaceAll(`\${workspaceFolder}`, `\${PWD:-.}`)
          .replaceAll(`\${userHome}`, `\${HOME}`),
      ),
  },
];

export function readEntry(value: unknown): { entry: Entry; repairs: Fault[] } | Fault {
  if (!looksLikeEntry(value)) {
    return { message: 'It has neither "command" nor "url".', fix: "Add one of them." };
  }

  let fields = value;
  const repairs: Fault[] = [];
  for (const { repair, ...fault } of REPAIRS) {
    const repaired = repair(fields);
    if (JSON.stringify(repaired) !== JSON.stringify(fields)) repairs.push(fault);
    fields = repaired;
  }

  const { data, error } = (fields.command === undefined ? remote : local).safeParse(fields);
  if (data) return { entry: data, repairs };

  const [issue] = error.issues;
  return { message: `"${issue?.path.join(".")}": ${issue?.message}.`, fix: "Correct the entry." };
}

export function isLocal(entry: Entry): entry is LocalEntry {
  return entry.type === undefined || entry.type === "stdio";
}

export function looksLikeEntry(value: unknown): value is Fields {
  const has = (fields: Fields, key: string) => fields[key] !== undefined && !isFields(fields[key]);
  return isFields(value) && ["command", "url", "serverUrl", "httpUrl"].some((k) => has(value, k));
}

/** Changes each value of the fields in which Claude Code expands variables. */
export function mapValues<T extends Fields>(entry: T, change: (value: unknown) => string): T {
  const each = (value: unknown) => (typeof value === "object" ? value : change(value));
  const result: Fields = { ...entry };

  for (const key of ["command", "url", "args", "env", "headers"]) {
    const value = entry[key];
    if (typeof value === "string") result[key] = change(value);
    if (Array.isArray(value)) result[key] = value.map(each);
    if (isFields(value)) {
      result[key] = Object.fromEntries(Object.entries(value).map(([k, v]) => [k, each(v)]));
    }
  }
  return result as T;
}

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

import type { Definition } from "../setup/setup.ts";

/** A name or pattern, and the line on which it is written. */
export interface Mention {
  name: string;
  line: number;
}

export const LIST_KEYS = {
  skill: { allowed: "allowed-tools", denied: "disallowed-tools" },
  agent: { allowed: "tools", denied: "disallowedTools" },
} as const;

/** The entries of a list, given as YAML or as text. `Bash(git log:*)` counts as `Bash`. */
export function toolList(definition: Definition, which: "allowed" | "denied"): Mention[] {
  const field = definition.fields.get(LIST_KEYS[definition.kind][which]);
  if (!field) return [];

  const text = [field.value ?? []].flat().join(" ");
  const names = new Set(text.replace(/\([^()]*\)/g, " ").match(/[^\s,]+/g));
  const lines = field.source.split("\n").map((line) => new Set(line.match(/[\w*.:-]+/g)));

  return [...names].map((name) => {
    const offset = lines.findIndex((words) => words.has(name));
    return { name, line: field.line + Math.max(0, offset) };
  });
}

/** The first match of each name in the body. The pattern's first group, if any, is the name. */
export function mentionsIn({ body, bodyLine }: Definition, pattern: RegExp): Mention[] {
  const lines = new Map<string, number>();

  for (const [at, line] of body.split("\n").entries()) {
    for (const [whole, name = whole] of line.matchAll(pattern)) {
      if (!lines.has(name)) lines.set(name, bodyLine + at);
    }
  }
  return Array.from(lines, ([name, line]) => ({ name, line }));
}

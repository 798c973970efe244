import { ToolError } from "@mcp-lanes/shared";

/** `= ANY($1)` and `$1::int[]` */
const ARRAY_PLACEHOLDER = /\b(?:any|all)\s*\(\s*\$(\d+)|\$(\d+)\s*::[\w ."]{1,100}\[\]/gi;

/**
 * Values for $1, $2… as the text that Postgres reads. A list becomes an array where the SQL shows
 * that it is one. Other lists, and objects, become JSON.
 */
export function toParams(values: readonly unknown[] | undefined, sql: string): (string | null)[] {
  if (!values) return [];
  const arrays = new Set([...sql.matchAll(ARRAY_PLACEHOLDER)].map(([, a, b]) => Number(a ?? b)));
  return values.map((value, index) =>
    arrays.has(index + 1) && Array.isArray(value) ? toArray(value) : toText(value),
  );
}

function toArray(items: readonly unknown[]): string {
  const quote = (text: string | null): string =>
    text === null ? "NULL" : `"${text.replace(/["\\]/g, "\\$&")}"`;
  const elements = items.map((item) => (Array.isArray(item) ? toArray(item) : quote(toText(item))));
  return `{${elements.join(",")}}`;
}

function toText(value: unknown): string | null {
  if (value === null || typeof value === "string") return value;

  return JSON.stringify(value, (_, item: unknown) => {
    if (typeof item !== "number" || Math.abs(item) <= Number.MAX_SAFE_INTEGER) return item;
    throw new ToolError(
      "`params` holds a number too large for JSON to keep exact. Pass it as a string.",
    );
  });
}

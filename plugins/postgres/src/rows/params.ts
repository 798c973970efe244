import { ToolError } from "@mcp-lanes/shared";

/** Values for $1, $2… as the text that Postgres reads. Objects and lists become JSON. */
export function toParams(values: readonly unknown[] = []): (string | null)[] {
  return values.map((value, index) => {
    if (value === null || typeof value === "string") return value;

    return JSON.stringify(value, (_, item: unknown) => {
      if (typeof item !== "number" || Math.abs(item) <= Number.MAX_SAFE_INTEGER) return item;
      throw new ToolError(
        `$${index + 1} holds a number too large for JSON to keep exact. Pass it as a string.`,
      );
    });
  });
}

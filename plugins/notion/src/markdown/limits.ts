import { formatCount, ToolError } from "@mcp-lanes/shared";

export const MAX_CHARS = 2_000_000;
export const MAX_BLOCKS = 25_000;
export const MAX_DEPTH = 40;

/** The parser's time grows with the square of the marks in one paragraph. */
export const MAX_MARKS = 3000;

/** The last defence against a pattern that the other limits miss. */
export const MAX_PARSE_MS = 10_000;

export function refuse(problem: string): never {
  throw new ToolError(`${problem} Nothing was written.`);
}

export function refuseLength(): never {
  refuse(`The Markdown is longer than ${formatCount(MAX_CHARS)} characters. Send it in parts.`);
}

export function refuseDepth(): never {
  refuse(`The Markdown nests more than ${MAX_DEPTH} levels deep. Flatten it.`);
}

import { ToolError } from "@mcp-lanes/shared";
import { type Cursors, cursorsFor, digest } from "../text/cursor.ts";
import type { Append } from "./plan.ts";
import type { Progress } from "./writer.ts";

type Token = [progress: Progress, sent: number, checksum: string];

/**
 * A token holds for the same page and the same first `sent` steps. What follows them may change,
 * or an append that Notion refuses halfway, over a dead mention say, could never be finished.
 */
export function writeResume(append: Append, progress: Progress, sent: number): string {
  return tokensFor(append).write([progress, sent, checksum(append, sent)]);
}

export function readResume(append: Append, token: string): Progress {
  const [progress, sent, expected] = tokensFor(append).read(token);
  if (checksum(append, sent) === expected) return progress;

  throw new ToolError(
    "With `resume`, pass the whole `markdown` again, with the part that was already sent " +
      "unchanged. Nothing more was written.",
  );
}

function tokensFor({ page }: Append): Cursors<Token> {
  return cursorsFor(page, "resume");
}

function checksum({ steps }: Append, sent: number): string {
  return digest(steps.slice(0, sent).map((step) => digest(step.children)));
}

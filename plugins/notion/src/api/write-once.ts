import { ToolError } from "@mcp-lanes/shared";
import { OutcomeUnknown, RequestFailed } from "./errors.ts";

/**
 * Waits for a write of one request and gives the id of what it made or changed. A failure says
 * whether anything was saved. If nobody knows, it gives the `advice`, and keeps what the write
 * was to replace (`before`).
 */
export async function writeOnce(
  request: Promise<{ id: string }>,
  doubt: { advice: string; before?: string; unchanged?: string },
): Promise<string> {
  try {
    return (await request).id;
  } catch (error) {
    const { advice, before, unchanged = "Nothing was changed." } = doubt;
    if (error instanceof RequestFailed) throw new ToolError(`${error.message} ${unchanged}`);
    if (!(error instanceof OutcomeUnknown)) throw error;
    if (error.saved?.id) return error.saved.id;

    const message = `${error.message} ${advice}`;
    throw new ToolError(before ? `${message} The state before:` : message, { data: before });
  }
}

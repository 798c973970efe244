import { ToolError } from "@mcp-lanes/shared";
import { OutcomeUnknown, RequestFailed } from "./errors.ts";

/**
 * Waits for a write of one request and gives the id of what it made or changed. A failure says
 * whether anything was saved. If nobody knows, it gives the `advice`, and keeps what the write
 * was to replace (`before`).
 */
export async function writeOnce(
  request: Promise<{ id: string }>,
  doubt: { advice: string; before?: string },
): Promise<string> {
  try {
    return (await request).id;
  } catch (error) {
    if (error instanceof RequestFailed)
      throw new ToolError(`${error.message} Nothing was changed.`);
    if (!(error instanceof OutcomeUnknown)) throw error;
    if (error.saved?.id) return error.saved.id;

    const { advice, before } = doubt;
    const message = `${error.message} ${advice}`;
    throw new ToolError(before ? `${message} The state before:` : message, { data: before });
  }
}

import { ToolError } from "@mcp-lanes/shared";

/** A request that failed and, if it was a write, changed nothing. */
export class RequestFailed extends ToolError {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** A write that was sent and got no clear answer. */
export class OutcomeUnknown extends ToolError {
  constructor(
    readonly reason: string,
    /** Set when Notion's error says that it did save the write. */
    readonly saved?: { id: string | undefined; childIds: string[] },
  ) {
    super(`${reason} The change may or may not have been saved, and was not sent again.`);
  }
}

/** Notion answers 404, or on some routes 400, to an id of another kind than the route takes. */
export function isWrongId(error: unknown): error is RequestFailed {
  return error instanceof RequestFailed && (error.status === 404 || error.status === 400);
}

/** For details that a reply can do without, such as a name. */
export async function optional<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof RequestFailed) return undefined;
    throw error;
  }
}

export const HOW_TO_SHARE =
  "Either it does not exist or it is not shared with this connection. To share it, the user " +
  "opens the page or database in Notion, then ••• > Connections, and adds the connection. " +
  "Each lane's connection is added separately.";

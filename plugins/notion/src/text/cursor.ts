import { hashOf, ToolError } from "@mcp-lanes/shared";

export interface Cursors<T> {
  write(state: T): string;
  read(cursor: string): T;
  /** The note that hands a cursor to the model. */
  more(state: T): string;
}

export function digest(value: unknown): string {
  return hashOf("sha256", JSON.stringify(value)).slice(0, 8);
}

/** Cursors carry a checksum of themselves and their `scope`, so a wrong one is never misread. */
export function cursorsFor<T>(scope: unknown, argument = "cursor"): Cursors<T> {
  const write = (state: T): string =>
    digest([scope, state]) + Buffer.from(JSON.stringify(state)).toString("base64url");

  return {
    write,
    more: (state) => `There is more: repeat the call with ${argument}="${write(state)}".`,
    read(given) {
      const cursor = given.trim().replace(/^"|"$/g, "");
      try {
        const state: T = JSON.parse(Buffer.from(cursor.slice(8), "base64url").toString());
        if (write(state) === cursor) return state;
      } catch {
        // Refused below, like any other cursor that is not ours.
      }
      throw new ToolError(
        `This \`${argument}\` does not belong to these arguments. Copy it exactly, and repeat ` +
          "the other arguments of the call that gave it.",
      );
    },
  };
}

import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, ToolError } from "@mcp-lanes/shared";
import type { Api } from "./api.ts";
import { Failure } from "./failure.ts";

/** GitHub may finish a write after it has answered 502, so it is looked for more than once. */
const LOOKS = 3;

/** GitHub answered with success but left something out. The message says what, and stands alone. */
export class PartlySaved extends ToolError {}

export interface Write<T> {
  /** As it starts a sentence: "The review". */
  what: string;
  send(): Promise<T>;
  /** Reads back what the write would have made. Anything falsy means that it is not there. */
  find(api: Api): Promise<T | undefined | false>;
}

/** Sends a write once. If its answer leaves the outcome open, reading back settles it. */
export async function writeOnce<T>(api: Api, write: Write<T>): Promise<T> {
  try {
    return await write.send();
  } catch (error) {
    if (!(error instanceof ToolError) || error instanceof PartlySaved) throw error;

    const refused = new ToolError(`${write.what} was not saved. ${error.message}`);
    const { uncertain, rateLimited } = error instanceof Failure ? error.facts : {};
    if (!uncertain && !rateLimited) throw refused;

    const found = await readBack(api, write, uncertain ? LOOKS : 1).catch((second) => {
      if (!uncertain) throw refused;
      throw new ToolError(
        `${write.what} may or may not have been saved. ${error.message} Reading back failed too: ` +
          `${messageOf(second)} Check on GitHub before you try again.`,
      );
    });
    if (found) {
      api.notices.add(`${write.what} got an error for an answer, but reading back shows it saved.`);
      return found;
    }

    if (!uncertain) throw refused;
    throw new ToolError(
      `${write.what} was not there on reading back, and was not sent again. ${error.message} ` +
        "It could still appear: wait a minute, then repeat the call, which checks first.",
    );
  }
}

async function readBack<T>(api: Api, write: Write<T>, looks: number): Promise<T | undefined> {
  for (let look = 0; look < looks; look++) {
    await sleep(look * api.pauseMs);
    const found = await write.find(api.uncancellable());
    if (found) return found;
  }
  return undefined;
}

/** One of several writes in a call. `done` is how the report lists it. */
export interface Step extends Write<unknown> {
  done: string;
}

/** Makes the writes in order and returns what was done. A failure says how far they got. */
export async function writeInOrder(api: Api, steps: Step[], before: string[] = []) {
  const done = [...before];

  for (const [index, step] of steps.entries()) {
    try {
      await writeOnce(api, step);
      done.push(step.done);
    } catch (error) {
      const rest = steps.slice(index + 1).map((later) => later.done);
      const report = [
        messageOf(error),
        done.length > 0 && `Done before that: ${done.join("; ")}.`,
        rest.length > 0 && `Not tried: ${rest.join("; ")}.`,
      ];
      throw new ToolError(report.filter(Boolean).join("\n"));
    }
  }
  return done;
}

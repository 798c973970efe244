import type * as z from "zod";
import type { Reply } from "../output/reply.ts";
import type { Settings } from "../settings/settings.ts";

/** Decides a tool's lane, its annotations, and whether the client must ask the user. */
export type Effect = "read" | "write" | "destructive";

export interface Call {
  /** Aborts on cancellation and shutdown, and for a read at its deadline too. */
  signal: AbortSignal;
  /** The time allowed: the `timeout_ms` argument, else LANES_TIMEOUT_MS. */
  timeoutMs: number;
  /**
   * When that time is up, as `Date.now()` counts. A write is not interrupted then, because it has
   * to report what landed; it bounds each of its own steps by `timeoutMs`.
   */
  deadline: number;
  /** Characters that a reply's `data` may take. Room for a short summary and notes is set aside. */
  budget: number;
  /** Names the current step in the progress notifications of a long call. */
  progress(message: string): void;
}

export interface Tool<Context = unknown, Input extends z.ZodRawShape = z.ZodRawShape> {
  name: string;
  effect: Effect;
  description: string;
  input: Input;
  /** For a tool that exists only when a setting turns it on. */
  enabled?(settings: Settings): boolean;
  run(args: z.output<z.ZodObject<Input>>, context: Context & Call): Promise<Reply>;
}

/** Makes a back end's `defineTool`, which infers each tool's arguments from its `input`. */
export function toolsFor<Context>() {
  return <Input extends z.ZodRawShape>(tool: Tool<Context, Input>): Tool<Context> => tool;
}

import type { Setting, Settings } from "./settings/settings.ts";
import type { Call, Tool } from "./tool/tool.ts";

/** One server: a back end, seen through one credential. */
export interface Lane<Context = unknown> {
  name: string;
  writable: boolean;
  /** Two or three sentences. Until a tool is loaded, the model sees nothing else. */
  instructions: string;
  /** One sentence on how to give this lane its credential. */
  setup: string;
  /** What this lane reads besides the settings that all lanes share. */
  settings: readonly Setting[];
  /** The setting that a positional argument stands for, if the lane takes one. */
  argument?: string;
  /** All of the back end's tools. Each one's effect decides whether this lane offers it. */
  tools: readonly Tool<Context>[];
  isConfigured(settings: Settings): boolean;
  /** Runs on the first call, so drivers imported here cost nothing at start. */
  open(settings: Settings): Promise<Backend<Context>>;
}

export interface Backend<Context> {
  /** What a tool receives: clients that are already bound to this call's signal and deadline. */
  context(call: Call): Context;
  /** Tries the credential. Throws a ToolError when it does not work. */
  check(call: Call): Promise<CredentialCheck>;
  close?(): Promise<void>;
}

export interface CredentialCheck {
  /** Who the credential is and what it can do. */
  summary: string;
  /** Each with its fix, such as a read-only lane that holds more power than it needs. */
  warnings: string[];
}

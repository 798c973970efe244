import { messageOf, ToolError } from "../errors.ts";
import type { Backend, CredentialCheck, Lane } from "../lane.ts";
import { truncate } from "../output/budget.ts";
import { type Reply, renderReply } from "../output/reply.ts";
import { formatCount } from "../output/units.ts";
import { COMMON_SETTINGS, DEFAULT_MAX_CHARS, readLimits } from "../settings/common.ts";
import type { Settings } from "../settings/settings.ts";
import { parseArguments } from "../tool/arguments.ts";
import { offeredTools } from "../tool/catalogue.ts";
import type { Call, Tool } from "../tool/tool.ts";
import { AuditLog } from "./audit.ts";

/** Claude Code cuts an error's text at about this length, without a word. */
const MAX_ERROR_CHARS = 9500;

export interface Outcome {
  text: string;
  isError: boolean;
}

/** What the transport knows about a call. */
export interface Caller {
  signal?: AbortSignal;
  progress?(message: string): void;
}

/** A lane with its settings. Every call, on any transport, takes the same path through here. */
export class Runtime {
  readonly tools: Tool[];
  private readonly audit: AuditLog | undefined;
  private backend: Promise<Backend<unknown>> | undefined;
  private readonly running = new Map<AbortController, Promise<unknown>>();

  constructor(
    readonly lane: Lane,
    readonly settings: Settings,
  ) {
    this.tools = offeredTools(lane, settings);

    const secret = [...lane.settings, ...COMMON_SETTINGS].filter((setting) => setting.secret);
    for (const name of secret.flatMap((setting) => settings.matching(setting.name))) {
      settings.secrets.addToken(settings.get(name) ?? "");
    }

    const auditPath = settings.get("LANES_AUDIT_LOG");
    const server = { name: lane.name, secrets: settings.secrets, log: this.log.bind(this) };
    this.audit = auditPath ? new AuditLog(auditPath, server) : undefined;
  }

  get instructions(): string {
    const { lane } = this;
    const off = lane.writable && !lane.isConfigured(this.settings);
    return off ? `${lane.name} is off: ${lane.setup}` : lane.instructions;
  }

  async call(name: string, given: unknown, caller: Caller = {}): Promise<Outcome> {
    const { secrets } = this.settings;
    let maxChars = DEFAULT_MAX_CHARS;

    try {
      maxChars = readLimits(this.settings).maxChars;
      const tool = this.find(name);
      const args = parseArguments(tool, given);

      const reply = await this.run(tool, args.timeout_ms, caller, (backend, call) => {
        const work = () => tool.run(args, Object.assign({}, backend.context(call), call));
        return this.audit && tool.effect !== "read" ? this.audit.record(name, args, work) : work();
      });
      return { text: renderReply(reply, maxChars, (t) => secrets.redactData(t)), isError: false };
    } catch (error) {
      const limit = Math.min(maxChars, MAX_ERROR_CHARS);
      const text = renderReply(this.explain(error), limit, (t) => secrets.redactError(t));
      return { text, isError: true };
    }
  }

  check(): Promise<CredentialCheck> {
    const probe = { effect: "read", input: {} } as const;
    return this.run(probe, undefined, {}, (backend, call) => backend.check(call));
  }

  /** Cancels the calls that are running, lets them stop their work, and closes the back end. */
  async close(): Promise<void> {
    for (const call of this.running.keys()) call.abort(new ToolError("The server is stopping."));
    await Promise.allSettled(this.running.values());
    await (await this.backend?.catch(() => undefined))?.close?.();
  }

  log(message: string): void {
    process.stderr.write(`${this.lane.name}: ${this.settings.secrets.redactError(message)}\n`);
  }

  private find(name: string): Tool {
    const tool = this.tools.find((candidate) => candidate.name === name);
    if (tool) return tool;
    if (this.tools.length === 0) throw new ToolError(this.instructions);

    const names = this.tools.map((candidate) => candidate.name).join(", ");
    throw new ToolError(`${this.lane.name} has no tool ${truncate(name, 128)}. It has: ${names}.`);
  }

  private open(): Promise<Backend<unknown>> {
    const { lane, settings } = this;
    if (!lane.isConfigured(settings)) {
      throw new ToolError(`${lane.name} has no credential yet: ${lane.setup}`);
    }
    this.backend ??= lane.open(settings);
    return this.backend;
  }

  private async run<T>(
    tool: Pick<Tool, "effect" | "input">,
    requestedMs: unknown,
    caller: Caller,
    work: (backend: Backend<unknown>, call: Call) => Promise<T>,
  ): Promise<T> {
    const limits = readLimits(this.settings);
    const timeoutMs = typeof requestedMs === "number" ? requestedMs : limits.timeoutMs;
    const backend = await this.open();

    const controller = new AbortController();
    const cancel = (): void => controller.abort(new ToolError("The call was cancelled."));
    if (caller.signal?.aborted) cancel();
    caller.signal?.addEventListener("abort", cancel);
    controller.signal.throwIfAborted();

    const result = work(backend, {
      signal: controller.signal,
      timeoutMs,
      deadline: Date.now() + timeoutMs,
      budget: limits.maxChars - Math.min(1500, Math.floor(limits.maxChars * 0.4)),
      progress: (message) => caller.progress?.(message),
    }).finally(() => this.running.delete(controller));
    this.running.set(controller, result);

    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_, reject) => {
      if (tool.effect !== "read") return;
      timer = setTimeout(() => {
        const error = timedOut(timeoutMs, "timeout_ms" in tool.input);
        reject(error);
        controller.abort(error);
      }, timeoutMs);
    });

    try {
      return await Promise.race([result, late]);
    } finally {
      clearTimeout(timer);
      caller.signal?.removeEventListener("abort", cancel);
    }
  }

  private explain(error: unknown): Reply {
    if (error instanceof ToolError) return { summary: error.message, data: error.data };
    if (error instanceof Error && error.name === "AbortError") return "The call was cancelled.";

    this.log(error instanceof Error ? (error.stack ?? error.message) : String(error));
    return `Unexpected error in ${this.lane.name}: ${messageOf(error)}. Its stderr has more.`;
  }
}

function timedOut(timeoutMs: number, hasArgument: boolean): ToolError {
  const setting = hasArgument ? "`timeout_ms`" : "LANES_TIMEOUT_MS";
  return new ToolError(
    `Stopped after ${formatCount(timeoutMs)} ms. Ask for less at a time, or raise ${setting}.`,
  );
}

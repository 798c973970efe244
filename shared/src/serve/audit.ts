import { appendFileSync } from "node:fs";
import { messageOf, ToolError } from "../errors.ts";
import { truncate } from "../output/budget.ts";
import type { Reply } from "../output/reply.ts";
import type { Secrets } from "../output/secrets.ts";
import { plural } from "../output/units.ts";

const MAX_TEXT = 1000;

/** The secret itself could be anywhere after such a word, so all that follows is withheld. */
const SECRET_WORD = /(passw(?:or)?d|secret|token|credential|(?:api|access|private)[ _-]?key).+/is;

type Outcome = "ok" | "error" | "unknown";

/** One JSON line for each call of a writing tool. */
export class AuditLog {
  private readonly unfinished = new Set<(outcome: Outcome, detail: string) => void>();

  constructor(
    private readonly path: string,
    private readonly server: { name: string; secrets: Secrets; log(message: string): void },
  ) {
    process.on("exit", () => {
      for (const finish of this.unfinished) finish("unknown", "The server stopped first.");
    });
  }

  async record(
    tool: string,
    args: Record<string, unknown>,
    write: () => Promise<Reply>,
  ): Promise<Reply> {
    this.assertWritable();

    const shown = Object.entries(args).map(([name, value]) => [name, this.show(value)]);
    const start = new Date();
    const finish = (outcome: Outcome, detail: string): void => {
      this.unfinished.delete(finish);
      this.append({
        time: start,
        server: this.server.name,
        tool,
        arguments: Object.fromEntries(shown),
        outcome,
        detail: this.show(detail),
        ms: Date.now() - start.getTime(),
      });
    };
    this.unfinished.add(finish);

    try {
      const reply = await write();
      finish("ok", typeof reply === "string" ? reply : (reply.summary ?? ""));
      return reply;
    } catch (error) {
      finish("error", messageOf(error));
      throw error;
    }
  }

  private assertWritable(): void {
    try {
      appendFileSync(this.path, "", { mode: 0o600 });
    } catch (error) {
      throw new ToolError(
        `Nothing was written, because the audit log cannot be: ${messageOf(error)}. ` +
          "Ask the user to correct LANES_AUDIT_LOG.",
      );
    }
  }

  /** By now the write has happened, so a failure here must not be reported as the write's. */
  private append(entry: object): void {
    const line = JSON.stringify(entry);
    try {
      appendFileSync(this.path, `${line}\n`, { mode: 0o600 });
    } catch (error) {
      this.server.log(`the audit log failed (${messageOf(error)}): ${line}`);
    }
  }

  /** Lists and objects carry the content (parameters, files, properties), so they are counted. */
  private show(value: unknown): unknown {
    if (typeof value === "string") {
      const text = this.server.secrets.redactError(value).replace(SECRET_WORD, "$1 [withheld]");
      return truncate(text, MAX_TEXT);
    }
    if (typeof value !== "object" || value === null) return value;
    return `[${plural(Object.keys(value).length, "item")}]`;
  }
}

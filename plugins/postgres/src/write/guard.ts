import { formatCount, plural, ToolError } from "@mcp-lanes/shared";
import type { Effects } from "./effects.ts";

const MAX_NAMED_LOSSES = 20;

export interface Permissions {
  /** Roll back at the end, whatever happens. */
  trial: boolean;
  allowDataLoss: boolean;
  maxAffectedRows?: number;
}

/** Holds what a transaction really does to what the caller permitted. A trial only takes note. */
export class Guard {
  /** What a real run of this trial would be refused for. */
  readonly objections = new Set<string>();
  private affected = 0;

  constructor(private readonly permitted: Permissions) {}

  /** `drops` says that the statement drops something, which may have left no mark. */
  watch({ affected, uncounted, losses }: Effects, drops = false): void {
    const { allowDataLoss, maxAffectedRows } = this.permitted;
    this.affected += affected;

    if (uncounted.length > 0 && maxAffectedRows !== undefined) {
      this.object(
        "Inside WITH, the rows changed in the foreign table " +
          `${uncounted.join(", ")} cannot be counted`,
        "Make that UPDATE or DELETE a statement of its own.",
      );
    }
    if ((losses.length === 0 && !drops) || allowDataLoss) return;

    if (!this.permitted.trial) {
      const what = losses.slice(0, MAX_NAMED_LOSSES).join(", ");
      throw new ToolError(`The script ${what}. If the user wants that, set \`allow_data_loss\`.`);
    }
    this.objections.add("A real run needs `allow_data_loss`.");
  }

  /** Waits for the end of the script, so that it can give the whole count. */
  checkRowLimit(): void {
    const { maxAffectedRows: limit = Number.POSITIVE_INFINITY } = this.permitted;
    if (this.affected <= limit) return;

    this.object(
      `${plural(this.affected, "row")} would be updated or deleted, ` +
        `more than \`max_affected_rows\` (${formatCount(limit)})`,
      "Check the WHERE clause. If the user wants that many, raise it.",
    );
  }

  private object(why: string, advice: string): void {
    if (!this.permitted.trial) throw new ToolError(`${why}. ${advice}`);
    this.objections.add(`A real run would be refused: ${why}.`);
  }
}

import { formatCount, plural } from "@mcp-lanes/shared";
import type { Node } from "libpg-query";
import { quoteName } from "../sql/names.ts";
import { findAll, kindOf } from "../sql/tree.ts";
import type { Mark } from "./footprint.ts";

/** What one statement did, read from the marks that it left. */
export interface Effects {
  /** Rows updated or deleted. */
  affected: number;
  /** Foreign tables with updated or deleted rows that `affected` does not include. */
  uncounted: string[];
  /** By table, such as "orders: 3 deleted". */
  rows: string[];
  losses: string[];
  rewritten: Mark[];
  emptied: Mark[];
}

export function effectsOf(node: Node | undefined, tag: string, marks: readonly Mark[]): Effects {
  const tables = marks.filter(({ kind }) => kind === "r");
  const old = marks.filter(({ isNew }) => !isNew);

  // A foreign table has no counters, but the statement's tag still tells.
  const counted = tables.reduce((sum, { updated, deleted }) => sum + updated + deleted, 0);
  const tagged = Number(/^(?:UPDATE|DELETE) (\d+)$/.exec(tag)?.[1] ?? 0);

  const kind = node ? kindOf(node) : "";
  const refiled = old.filter((mark) => mark.refiled && mark.kind !== "S");
  const rewrites = /^(AlterTable\w*|Cluster|RefreshMatView)Stmt$/.test(kind);
  const emptied = rewrites ? [] : refiled.filter((mark) => mark.kind === "r");
  const verb = kind === "TruncateStmt" ? "emptied" : "emptied or rewrote";
  const sized = ({ name, rows, kind }: Mark): string =>
    rows > 0 && kind !== "S" ? `${name} (~${plural(Math.round(rows), "row")})` : name;

  return {
    affected: Math.max(counted, tagged),
    uncounted: foreignTargetsInWith(node, marks),
    rows: tables
      .flatMap((mark) => (formatChanges(mark) ? `${mark.name}: ${formatChanges(mark)}` : []))
      .sort(),
    losses: [
      ...old.filter(({ dropped }) => dropped).map((mark) => `dropped ${sized(mark)}`),
      ...emptied.map((mark) => `${verb} ${sized(mark)}`),
      ...old
        .filter(({ droppedColumns }) => droppedColumns > 0)
        .map((mark) => `dropped ${plural(mark.droppedColumns, "column")} of ${mark.name}`),
    ].sort(),
    rewritten: refiled.filter((mark) => !emptied.includes(mark)),
    emptied,
  };
}

function foreignTargetsInWith(node: Node | undefined, marks: readonly Mark[]): string[] {
  const foreign = marks.filter(({ kind }) => kind === "f").map(({ name }) => name);
  if (foreign.length === 0) return [];

  const ctes = findAll([node], "CommonTableExpr");
  const targets = [...findAll(ctes, "UpdateStmt"), ...findAll(ctes, "DeleteStmt")].map(
    ({ relation }) => quoteName(relation?.relname ?? ""),
  );
  return foreign.filter((name) => targets.some((target) => `.${name}`.endsWith(`.${target}`)));
}

export function formatChanges(mark: Mark): string {
  return (["inserted", "updated", "deleted"] as const)
    .filter((key) => mark[key] > 0)
    .map((key) => `${formatCount(mark[key])} ${key}`)
    .join(", ");
}

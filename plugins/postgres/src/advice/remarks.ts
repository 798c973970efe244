import type { SelectStmt } from "libpg-query";
import type { Placed } from "../plan/nodes.ts";
import { qualifiedName } from "../sql/names.ts";
import { integerLiteral } from "../sql/tree.ts";
import type { Candidate } from "./candidates.ts";
import { coveringIndex } from "./suggestion.ts";

const DEEP_OFFSET = 10_000;

/** What stands between a query and an index, other than the way that its conditions are written. */
export function remarksOn(
  selects: readonly SelectStmt[],
  nodes: readonly Placed[],
  candidates: readonly Candidate[],
): string[] {
  return [
    ...selects.map(deepOffset),
    ...nodes.map(foreignScan),
    ...candidates.map(unusedIndex),
    ...candidates.map(behindPolicy),
  ].filter((remark) => remark !== undefined);
}

function deepOffset({ limitOffset }: SelectStmt): string | undefined {
  if ((integerLiteral(limitOffset) ?? 0) < DEEP_OFFSET) return undefined;
  return (
    "OFFSET reads every row that it skips. " +
    "Page by key instead: WHERE key > last ORDER BY key LIMIT n."
  );
}

function foreignScan({ node }: Placed): string | undefined {
  if (node["Node Type"] !== "Foreign Scan") return undefined;
  const name = qualifiedName(node.Schema, node["Relation Name"]) || "A part of the query";
  return `${name} is read from a foreign server, whose indexes cannot be judged from here.`;
}

/** Only for a filter: in a join, reading the whole table is often the planner's better choice. */
function unusedIndex({ access, shapes: [shape, ...more] }: Candidate): string | undefined {
  const { table, scan, filtered } = access;
  if (!shape || more.length > 0 || scan.node["Node Type"] !== "Seq Scan") return undefined;

  const index = coveringIndex(table, shape);
  if (!index || !filtered.some(({ key }) => key.sql === shape.parts[0]?.sql)) return undefined;
  return (
    `${index} already fits, but the planner does not use it. ` +
    `Run ANALYZE ${table.sqlName}; and check random_page_cost.`
  );
}

/** Postgres checks a policy before any condition that is not leakproof, so no index answers one. */
function behindPolicy({ access: { table }, shapes }: Candidate): string | undefined {
  const plain = shapes.every(
    ({ method, parts }) =>
      method === "btree" && parts.every(({ expression, opclass }) => !expression && !opclass),
  );
  if (plain || !table.rowSecurity) return undefined;
  return (
    `Row-level security on ${table.sqlName} keeps this role's own conditions from using an ` +
    "index unless they are leakproof, which lower(), LIKE and jsonb operators are not. " +
    "Compare a plain or generated column instead."
  );
}

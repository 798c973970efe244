import type { AlterTableCmd, Constraint } from "libpg-query";
import { quoteName } from "../sql/names.ts";
import { printExpression } from "../sql/print.ts";
import { findAll, lastName, strings } from "../sql/tree.ts";
import type { Relation } from "./catalog.ts";
import type { Verdict } from "./verdict.ts";

const IN_TWO_STEPS =
  "Add it NOT VALID, then VALIDATE CONSTRAINT in a later transaction, " +
  "which blocks no reads or writes.";
export const NOT_NULL_SAFELY =
  "ADD CONSTRAINT … CHECK (column IS NOT NULL) NOT VALID; " +
  "VALIDATE it in a later transaction; then SET NOT NULL needs no scan.";

/** As pg_constraint.contype has them. */
const TYPES: Record<string, string> = {
  CONSTR_FOREIGN: "f",
  CONSTR_CHECK: "c",
  CONSTR_NOTNULL: "n",
  CONSTR_PRIMARY: "p",
  CONSTR_UNIQUE: "u",
  CONSTR_EXCLUSION: "x",
};

/** `column` is set when the constraint is written on a new column. */
export function addConstraint(
  constraint: Constraint,
  table: Relation,
  verdict: Verdict,
  column?: { name: string; empty: boolean },
): void {
  const {
    contype = "",
    conname = "",
    skip_validation: unchecked,
    indexname,
    raw_expr,
  } = constraint;
  const type = TYPES[contype];
  if (!type) return;

  const checked = findAll([raw_expr], "ColumnRef").map(({ fields }) => lastName(fields));
  const columns = column
    ? [column.name]
    : [...strings(constraint.fk_attrs ?? constraint.keys), ...checked];
  const lock = type === "f" ? "SHARE ROW EXCLUSIVE" : "ACCESS EXCLUSIVE";
  const references = type === "f" ? verdict.lock(constraint.pktable, lock) : undefined;

  const scans = table.kind !== "f" && !unchecked && !indexname && !(type === "f" && column?.empty);
  verdict.lock(table, lock, scans ? "scanned" : undefined);

  if (scans && type === "x") {
    verdict.risk(
      table,
      "Its index is built under the lock.",
      "There is no concurrent form. Use a quiet hour.",
    );
  } else if (scans && /[pu]/.test(type)) {
    const kind = type === "p" ? "PRIMARY KEY" : "UNIQUE";
    verdict.risk(
      table,
      "Its index is built under the lock.",
      `CREATE UNIQUE INDEX CONCURRENTLY name ON ${table.name} ` +
        `(${columns.map(quoteName).join(", ")}); ` +
        `then ADD CONSTRAINT name ${kind} USING INDEX name.`,
    );
  } else if (scans) {
    verdict.risk(table, "Every row is checked under the lock.", IN_TWO_STEPS);
  } else if (type === "p") {
    verdict.tips.add("If a column of the index is nullable, this scans the table to set NOT NULL.");
  }

  const relname = conname || (type === "p" && `${table.relname}_pkey`);
  if (relname && /[pux]/.test(type)) {
    verdict.catalog.create({ schemaname: table.schema, relname }, { kind: "i", table: table.name });
  }

  const definition = `CHECK ((${printExpression(raw_expr)}))`;
  table.constraints.push({
    name: conname,
    type,
    valid: !unchecked,
    columns,
    definition,
    references: references?.name ?? null,
  });
}

export function validateConstraint(
  { name }: AlterTableCmd,
  table: Relation,
  verdict: Verdict,
): void {
  const constraint = table.constraints.find((each) => each.name === name);
  if (constraint?.valid) return;

  verdict.lock(table, "SHARE UPDATE EXCLUSIVE", "scanned");
  verdict.lock(constraint?.references, "ROW SHARE");
  if (constraint) constraint.valid = true;
}

export function dropConstraint(
  { name, behavior }: AlterTableCmd,
  table: Relation,
  verdict: Verdict,
): void {
  const constraint = table.constraints.find((each) => each.name === name);
  verdict.lock(constraint?.references, "ACCESS EXCLUSIVE");
  forgetConstraints(table, verdict, (each) => each === constraint);
  if (behavior !== "DROP_CASCADE" || !/[pu]/.test(constraint?.type ?? "")) return;

  for (const key of table.referencedBy.filter(
    ({ columns }) => columns.join() === constraint?.columns.join(),
  )) {
    verdict.lock(key.table, "ACCESS EXCLUSIVE");
    verdict.lose(table, `by cascade, the foreign key from ${key.table}`);
  }
}

/**
 * Removes constraints from their table, and with them their index or their hold on another table.
 */
export function forgetConstraints(
  table: Relation,
  { catalog }: Verdict,
  goes: (constraint: Relation["constraints"][number]) => boolean,
): void {
  for (const { name, references } of table.constraints.filter(goes)) {
    const index = catalog.find({ schemaname: table.schema, relname: name });
    if (index?.table === table.name) catalog.remove(index);

    const referenced = catalog.find(references);
    if (!referenced) continue;
    referenced.referencedBy = referenced.referencedBy.filter(
      (key) => key.table !== table.name || key.constraint !== name,
    );
  }
  table.constraints = table.constraints.filter((constraint) => !goes(constraint));
}

export function isProvenNotNull(name: string, table: Relation): boolean {
  const proves = ({ valid, definition }: Relation["constraints"][number]): boolean =>
    valid &&
    definition.includes(`(${quoteName(name)} IS NOT NULL)`) &&
    !/ OR |\(NOT |CASE /.test(definition);
  return (
    table.columns.some((column) => column.name === name && column.notNull) ||
    table.constraints.some(proves)
  );
}

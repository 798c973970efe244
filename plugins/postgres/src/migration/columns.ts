import type { AlterTableCmd, ColumnDef, Node } from "libpg-query";
import { quoteName } from "../sql/names.ts";
import { printType } from "../sql/print.ts";
import { allAs, as, findAll, integerLiteral, lastName } from "../sql/tree.ts";
import type { Column, Relation } from "./catalog.ts";
import {
  addConstraint,
  forgetConstraints,
  isProvenNotNull,
  NOT_NULL_SAFELY,
} from "./constraints.ts";
import { typeKey } from "./names.ts";
import type { Verdict } from "./verdict.ts";

const [TIMESTAMP, TIMESTAMPTZ] = ["1114", "1184"];

const TYPE_TIPS: [RegExp, string][] = [
  [/^json$/, "json has no equality, so DISTINCT over the table fails: prefer jsonb."],
  [/^timestamp$/, "timestamp forgets the time zone: prefer timestamptz."],
  [/^bpchar$/, "char(n) pads with spaces: prefer text."],
  [/^varchar$/, "Shortening a varchar(n) later rewrites the table: prefer text with a CHECK."],
  [/^money$/, "money depends on the locale: prefer numeric."],
  [/serial/, "Prefer bigint GENERATED ALWAYS AS IDENTITY to serial."],
];

/** Records a new column, in CREATE TABLE or ADD COLUMN. */
export function defineColumn(column: ColumnDef, table: Relation, verdict: Verdict): void {
  const constraints = allAs(column.constraints, "Constraint");
  const has = (type: string): boolean => constraints.some(({ contype }) => contype === type);
  const type = lastName(column.typeName?.names);

  const tip = TYPE_TIPS.find(([pattern]) => pattern.test(type))?.[1];
  if (tip && (type !== "varchar" || column.typeName?.typmods)) verdict.tips.add(tip);
  if (/^int[24]$/.test(type) && (has("CONSTR_PRIMARY") || has("CONSTR_IDENTITY"))) {
    verdict.tips.add(
      "A key this narrow can run out, and widening it rewrites the table: prefer bigint.",
    );
  }

  const name = column.colname ?? "";
  if (/serial/.test(type) || has("CONSTR_IDENTITY")) {
    const relname = `${table.relname}_${name}_seq`;
    verdict.catalog.create({ schemaname: table.schema, relname }, { kind: "S" });
  }

  const typeId = verdict.catalog.types.get(typeKey(column.typeName))?.baseId ?? "";
  table.columns.push({
    name,
    typeId,
    type: column.typeName ? printType(column.typeName) : "",
    notNull: has("CONSTR_NOTNULL"),
  });
  for (const constraint of constraints.filter(({ contype }) => contype !== "CONSTR_NOTNULL")) {
    addConstraint(constraint, table, verdict, { name, empty: !has("CONSTR_DEFAULT") });
  }
}

export function addColumn(
  { def, missing_ok }: AlterTableCmd,
  table: Relation,
  verdict: Verdict,
): void {
  const column = as(def, "ColumnDef") ?? {};
  if (table.columns.some(({ name }) => name === column.colname)) {
    if (!missing_ok)
      verdict.risk(
        undefined,
        `The column ${column.colname} exists, so this fails.`,
        "Use ADD COLUMN IF NOT EXISTS.",
      );
    return;
  }

  const constraints = allAs(column.constraints, "Constraint");
  const find = (type: string) => constraints.find(({ contype }) => contype === type);
  const isVolatile = findAll([find("CONSTR_DEFAULT")], "FuncCall").some(
    ({ funcname }) => !verdict.catalog.steadyFunctions.has(lastName(funcname)),
  );

  const generated = find("CONSTR_GENERATED");
  const counts = find("CONSTR_IDENTITY") || /serial/.test(lastName(column.typeName?.names));
  const domain = verdict.catalog.types.get(typeKey(column.typeName));
  const cause =
    (isVolatile && "A volatile default") ||
    (counts && "An auto-incrementing column") ||
    (generated && generated.generated_kind !== "v" && "A stored generated column") ||
    (domain?.constrained && "A domain with a constraint");

  const initial = find("CONSTR_DEFAULT")?.raw_expr;
  const filled = generated || (initial && !as(initial, "A_Const")?.isnull);
  const required = find("CONSTR_NOTNULL") || find("CONSTR_PRIMARY");

  if (cause && table.kind !== "f") {
    verdict.lock(table, "ACCESS EXCLUSIVE", "rewritten");
    verdict.risk(
      table,
      `${cause} is computed for every row.`,
      "Add a plain nullable column, then its default or trigger, then backfill in batches.",
    );
  } else if (required && !filled && table.kind !== "f") {
    verdict.risk(
      table,
      "NOT NULL without a default fails if the table has rows, " +
        "and breaks inserts that leave it out.",
      `Give it a constant DEFAULT. Or add it nullable, backfill, and then: ${NOT_NULL_SAFELY}`,
    );
  }
  defineColumn(column, table, verdict);
}

export function dropColumn(
  { name = "", behavior }: AlterTableCmd,
  table: Relation,
  verdict: Verdict,
): void {
  verdict.lose(table, `the column ${table.name}.${quoteName(name)} and its values`);
  verdict.risk(
    table,
    "Running code that names the column fails.",
    "Deploy code that no longer uses it first.",
  );

  const views = viewsUsing(name, table, verdict);
  if (views.length > 0 && behavior === "DROP_CASCADE")
    verdict.lose(table, `by cascade, ${views.join(", ")}`);
  else if (views.length > 0)
    verdict.risk(
      table,
      `This fails while ${views.join(", ")} uses the column.`,
      "Change the view first.",
    );

  for (const view of behavior === "DROP_CASCADE" ? views : []) verdict.reach(view, "dropped");
  lockForeignKeys(name, table, verdict);
  forgetConstraints(table, verdict, ({ columns }) => columns.includes(name));
  table.columns = table.columns.filter((column) => column.name !== name);
}

export function changeType(
  { name = "", def }: AlterTableCmd,
  table: Relation,
  verdict: Verdict,
): void {
  const target = as(def, "ColumnDef") ?? {};
  const column = table.columns.find((each) => each.name === name);
  const views = viewsUsing(name, table, verdict);
  if (views.length > 0)
    verdict.risk(
      table,
      `This fails while ${views.join(", ")} uses the column.`,
      "Drop the view and create it again, in the same transaction.",
    );
  lockForeignKeys(name, table, verdict);

  // A foreign table has no rows here to convert or check.
  if (table.kind === "f") return;

  if (!column || !keepsBytes(column, target, verdict)) {
    verdict.lock(table, "ACCESS EXCLUSIVE", "rewritten");
    verdict.risk(
      table,
      `Every value is converted${column ? ` from ${column.type}` : ""}, ` +
        "which may round or fail, and every index is rebuilt.",
      "Add a new column, write to both, backfill in batches, then swap the names.",
    );
  } else if (
    table.constraints.some(({ type, columns }) => type === "c" && columns.includes(name))
  ) {
    verdict.lock(table, "ACCESS EXCLUSIVE", "scanned");
    verdict.risk(
      table,
      "The column's CHECK constraints are verified again.",
      "Drop them first, and add them back NOT VALID.",
    );
  }

  const typeId = verdict.catalog.types.get(typeKey(target.typeName))?.baseId ?? "";
  if (column) Object.assign(column, { typeId, type: printType(target.typeName) });
}

export function setNotNull({ name = "" }: AlterTableCmd, table: Relation, verdict: Verdict): void {
  if (table.kind !== "f" && !isProvenNotNull(name, table)) {
    verdict.lock(table, "ACCESS EXCLUSIVE", "scanned");
    verdict.risk(table, "Every row is checked under the lock.", NOT_NULL_SAFELY);
  }
  for (const column of table.columns) column.notNull ||= column.name === name;
}

function viewsUsing(column: string, table: Relation, { catalog }: Verdict): string[] {
  return table.views
    .filter(({ name, columns }) => columns.includes(column) && !catalog.dropped.has(name))
    .map(({ name }) => name);
}

/** A foreign key on the column is dropped or made again, and that locks its other end. */
function lockForeignKeys(name: string, table: Relation, verdict: Verdict): void {
  const outgoing = table.constraints
    .filter(({ columns }) => columns.includes(name))
    .map(({ references }) => references);
  const incoming = table.referencedBy
    .filter(({ columns }) => columns.includes(name))
    .map((key) => key.table);
  for (const other of [...outgoing, ...incoming]) verdict.lock(other, "ACCESS EXCLUSIVE");
}

/** Whether the stored values are valid in the new type as they are. */
function keepsBytes(
  column: Column,
  { typeName, raw_default: using }: ColumnDef,
  { catalog }: Verdict,
): boolean {
  const type = catalog.types.get(typeKey(typeName));
  if (!type || type.constrained || (using && !isPlainUse(using, column, typeKey(typeName))))
    return false;

  const from = (/\(([\d, -]+)\)/.exec(column.type)?.[1]?.split(",") ?? []).map(Number);
  const to = (typeName?.typmods ?? []).map((modifier) => integerLiteral(modifier) ?? Number.NaN);
  const name = lastName(typeName?.names);
  const isTime = /^time/.test(name);

  if (column.typeId !== type.baseId) {
    const zoned =
      [column.typeId, type.baseId].sort().join() === [TIMESTAMP, TIMESTAMPTZ].join() && catalog.utc;
    return (
      (zoned || type.sameBytesAs.includes(column.typeId)) &&
      (to.length === 0 || (isTime && to[0] === 6))
    );
  }
  if (from.join() === to.join()) return true;
  if (typeName?.arrayBounds) return to.length === 0;
  if (to.length === 0) return true;

  const [was = isTime ? 6 : Number.POSITIVE_INFINITY, wasScale = 0] = from;
  const [will = 0, willScale = 0] = to;
  return (
    (isTime || /^(varchar|varbit|numeric)$/.test(name)) && will >= was && willScale === wasScale
  );
}

function isPlainUse(using: Node, column: Column, type: string): boolean {
  const cast = as(using, "TypeCast");
  const bare = cast && typeKey(cast.typeName) === type ? cast.arg : using;
  return lastName(as(bare, "ColumnRef")?.fields) === column.name;
}

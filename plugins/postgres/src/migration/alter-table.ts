import type { AlterTableCmd, AlterTableStmt, AlterTableType } from "libpg-query";
import { quoteName } from "../sql/names.ts";
import { allAs, as } from "../sql/tree.ts";
import type { Relation } from "./catalog.ts";
import { addColumn, changeType, dropColumn, setNotNull } from "./columns.ts";
import { addConstraint, dropConstraint, validateConstraint } from "./constraints.ts";
import type { Lock } from "./locks.ts";
import type { Verdict } from "./verdict.ts";

type Rule = (command: AlterTableCmd, table: Relation, verdict: Verdict) => void;

const RULES: Partial<Record<AlterTableType, Rule>> = {
  AT_AddColumn: addColumn,
  AT_DropColumn: dropColumn,
  AT_AlterColumnType: changeType,
  AT_SetNotNull: setNotNull,
  AT_AddConstraint: ({ def }, table, verdict) =>
    addConstraint(as(def, "Constraint") ?? {}, table, verdict),
  AT_ValidateConstraint: validateConstraint,
  AT_DropConstraint: dropConstraint,
  AT_SetTableSpace: rewrite,
  AT_SetExpression: rewrite,
  AT_SetAccessMethod: (command, table, verdict) =>
    command.name !== "heap" && rewrite(command, table, verdict),
  AT_SetLogged: (command, table, verdict) => table.unlogged && rewrite(command, table, verdict),

  AT_SetUnLogged(command, table, verdict) {
    if (!table.unlogged) rewrite(command, table, verdict);
    verdict.lose(table, `all rows of ${table.name} at the next crash, and on standbys at once`);
    table.unlogged = true;
  },

  AT_DropNotNull(_, table, verdict) {
    verdict.risk(
      table,
      "Running code may not expect NULL here.",
      "Deploy code that handles NULL first.",
    );
  },

  AT_DisableRowSecurity(_, table, verdict) {
    verdict.risk(
      table,
      "Every role with a grant then sees every row.",
      "Change the policies instead.",
    );
  },

  AT_AddInherit: ({ def }, _, verdict) =>
    verdict.lock(as(def, "RangeVar"), "SHARE UPDATE EXCLUSIVE"),

  AT_AttachPartition({ def }, table, verdict) {
    const partition = verdict.lock(as(def, "PartitionCmd")?.name, "ACCESS EXCLUSIVE", "scanned");
    verdict.lock(table.defaultPartition, "ACCESS EXCLUSIVE", "scanned");
    verdict.risk(
      partition,
      "The partition is scanned under the lock, unless a valid CHECK implies its bounds.",
      "Add that CHECK NOT VALID and validate it first, " +
        "and build the parent's indexes on it concurrently.",
    );
  },

  AT_DetachPartition({ def }, table, verdict) {
    const { name, concurrent } = as(def, "PartitionCmd") ?? {};
    verdict.lock(name, "ACCESS EXCLUSIVE");
    if (concurrent) return;

    verdict.lock(table.defaultPartition, "ACCESS EXCLUSIVE");
    if (verdict.catalog.version >= 14 && !table.defaultPartition) {
      verdict.risk(
        table,
        "The whole partitioned table is locked.",
        "Use DETACH PARTITION … CONCURRENTLY.",
      );
    }
  },
};

const MILD = new Set<AlterTableType>([
  "AT_SetStatistics",
  "AT_SetOptions",
  "AT_ResetOptions",
  "AT_ClusterOn",
  "AT_DropCluster",
  "AT_ValidateConstraint",
  "AT_AttachPartition",
  "AT_DetachPartitionFinalize",
]);

export function alterTable(
  { relation, cmds, objtype, missing_ok }: AlterTableStmt,
  verdict: Verdict,
): void {
  if (missing_ok && !verdict.catalog.find(relation)) return;
  if (objtype === "OBJECT_TYPE" || objtype === "OBJECT_INDEX") {
    verdict.opaque = true;
    return;
  }

  for (const command of allAs(cmds, "AlterTableCmd")) {
    const table = verdict.lock(relation, lockFor(command));
    if (!table || !command.subtype) continue;

    if (!lacksColumn(command, table)) RULES[command.subtype]?.(command, table, verdict);
    else if (!command.missing_ok)
      verdict.missing.add(`${table.name}.${quoteName(command.name ?? "")}`);
  }
}

/** The columns of a new table or a partition may come from another table, so they are not known. */
function lacksColumn({ subtype = "AT_AddColumn", name }: AlterTableCmd, table: Relation): boolean {
  const onColumn = /^AT_(DropColumn|AlterColumnType|ColumnDefault|(Set|Drop)NotNull)$/.test(
    subtype,
  );
  const known = !table.isNew && !table.parent;
  return onColumn && known && !table.columns.some((column) => column.name === name);
}

/** Postgres takes ACCESS EXCLUSIVE unless it knows better. */
function lockFor({ subtype = "AT_AddColumn", def }: AlterTableCmd): Lock {
  const options = allAs(as(def, "List")?.items, "DefElem").map(({ defname = "" }) => defname);
  const mildOptions =
    /RelOptions$/.test(subtype) &&
    !options.some((name) => /^(user_catalog_table|security_|check_option)/.test(name));

  if (MILD.has(subtype) || mildOptions || as(def, "PartitionCmd")?.concurrent)
    return "SHARE UPDATE EXCLUSIVE";
  if (/Trig/.test(subtype) || as(def, "Constraint")?.contype === "CONSTR_FOREIGN")
    return "SHARE ROW EXCLUSIVE";
  return "ACCESS EXCLUSIVE";
}

function rewrite(_: AlterTableCmd, table: Relation, verdict: Verdict): void {
  verdict.lock(table, "ACCESS EXCLUSIVE", "rewritten");
  verdict.risk(
    table,
    "The whole table is copied under the lock.",
    "Use a quiet hour, or fill a new table in batches and swap the names.",
  );
}

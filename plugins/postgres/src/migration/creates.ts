import type { CreateStmt, IndexStmt } from "libpg-query";
import { quoteName, relationName } from "../sql/names.ts";
import { allAs } from "../sql/tree.ts";
import { defineColumn } from "./columns.ts";
import { addConstraint } from "./constraints.ts";
import type { Verdict } from "./verdict.ts";

const PER_PARTITION =
  "Build the index concurrently on each partition first; " +
  "this statement, without CONCURRENTLY, then only attaches them.";

export function createTable(statement: CreateStmt, verdict: Verdict): void {
  const { relation, tableElts, inhRelations, partbound, partspec, if_not_exists } = statement;
  if (verdict.catalog.occupant(relation)) {
    if (!if_not_exists) nameIsTaken(relationName(relation), verdict);
    return;
  }

  const table = verdict.catalog.create(relation, { kind: partspec ? "p" : "r" });
  for (const column of allAs(tableElts, "ColumnDef")) defineColumn(column, table, verdict);
  for (const constraint of allAs(tableElts, "Constraint"))
    addConstraint(constraint, table, verdict);

  for (const name of allAs(inhRelations, "RangeVar")) {
    const parent = verdict.lock(name, partbound ? "ACCESS EXCLUSIVE" : "SHARE UPDATE EXCLUSIVE");
    if (!partbound || !parent) continue;

    verdict.lock(parent.defaultPartition, "ACCESS EXCLUSIVE", "scanned");
    for (const { references } of parent.constraints)
      verdict.lock(references, "SHARE ROW EXCLUSIVE");
    verdict.risk(
      parent,
      "The whole partitioned table is locked.",
      "CREATE TABLE … (LIKE parent INCLUDING ALL), then ATTACH PARTITION.",
    );
  }
}

export function createIndex(statement: IndexStmt, verdict: Verdict): void {
  const { relation, idxname, concurrent, unique, indexParams = [], if_not_exists } = statement;
  const { catalog } = verdict;
  const table = verdict.lock(relation, concurrent ? "SHARE UPDATE EXCLUSIVE" : "SHARE");
  const place = table && idxname ? { schemaname: table.schema, relname: idxname } : undefined;

  if (concurrent && if_not_exists) {
    verdict.tips.add(
      "IF NOT EXISTS also accepts an invalid index left by a failed build. " +
        "check_health finds those.",
    );
  }
  if (place && catalog.find(place)) {
    if (!if_not_exists) nameIsTaken(quoteName(place.relname), verdict);
    return;
  }
  if (table && place) catalog.create(place, { kind: "i", table: table.name });

  const partitioned = table?.kind === "p";
  const builds = !partitioned || relation?.inh;
  if (builds) verdict.lock(table, "SHARE UPDATE EXCLUSIVE", "scanned");

  if (partitioned && concurrent) {
    verdict.risk(undefined, "This fails on a partitioned table.", PER_PARTITION);
  } else if (builds && !concurrent) {
    const safe = partitioned ? PER_PARTITION : "Use CREATE INDEX CONCURRENTLY.";
    verdict.risk(table, "Writes wait for the whole build.", safe);
  }

  if (concurrent && !idxname)
    verdict.tips.add("Name the index, or a second run builds a second one.");
  if (!unique && indexParams.length > 3)
    verdict.tips.add("More than three columns rarely help. Lead with the most selective.");
}

function nameIsTaken(name: string, verdict: Verdict): void {
  verdict.risk(undefined, `${name} exists, so this fails.`, "Use IF NOT EXISTS, or another name.");
}

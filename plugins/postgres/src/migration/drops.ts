import type { DropStmt, TruncateStmt } from "libpg-query";
import { qualifiedName } from "../sql/names.ts";
import { allAs } from "../sql/tree.ts";
import { partsOf, type Relation } from "./catalog.ts";
import type { Verdict } from "./verdict.ts";

export function drop(
  { removeType = "OBJECT_TABLE", objects = [], behavior, concurrent, missing_ok }: DropStmt,
  verdict: Verdict,
): void {
  const cascades = behavior === "DROP_CASCADE";

  for (const parts of objects.map(partsOf)) {
    const name = qualifiedName(...parts.slice(-2));
    const relation = verdict.catalog.find(name);

    if (/TRIGGER|POLICY|RULE/.test(removeType) && parts.length > 1) {
      verdict.lock(qualifiedName(...parts.slice(0, -1).slice(-2)), "ACCESS EXCLUSIVE");
    } else if (!/TABLE$|VIEW|INDEX|SEQUENCE/.test(removeType)) {
      const what =
        `the ${removeType.replace("OBJECT_", "").replaceAll("_", " ").toLowerCase()} ${name}`.trim();
      verdict.lose(
        undefined,
        cascades ? `${what} and all that depends on it, columns and tables included` : what,
      );
      for (const user of cascades ? (verdict.catalog.types.get(name)?.usedBy ?? []) : [])
        verdict.lock(user, "ACCESS EXCLUSIVE");
      verdict.opaque ||= cascades;
    } else if (!relation) {
      if (!missing_ok) verdict.missing.add(name);
    } else if (removeType === "OBJECT_INDEX") {
      const table = verdict.lock(
        relation.table,
        concurrent ? "SHARE UPDATE EXCLUSIVE" : "ACCESS EXCLUSIVE",
      );
      if (!concurrent && relation.kind !== "I")
        verdict.risk(
          table,
          "It waits for, and then blocks, every query on the table.",
          "Use DROP INDEX CONCURRENTLY.",
        );
      verdict.catalog.remove(relation);
    } else {
      dropRelation(relation, cascades, verdict);
    }
  }
}

function dropRelation(table: Relation, cascades: boolean, verdict: Verdict): void {
  verdict.lock(table.name, "ACCESS EXCLUSIVE", "dropped");
  verdict.lose(table, table.bytes === null ? table.name : `${table.name} and all its rows`);
  verdict.risk(
    table,
    "Running code that uses it fails.",
    "Deploy code that no longer uses it first. Renaming it for a while is easy to undo.",
  );

  const referrers = table.referencedBy
    .map((key) => key.table)
    .filter((name) => name !== table.name && verdict.catalog.find(name));
  const others = [
    table.parent,
    ...table.constraints.map(({ references }) => references),
    ...(cascades ? referrers : []),
  ];
  for (const other of others.filter((name) => verdict.catalog.find(name)))
    verdict.lock(other, "ACCESS EXCLUSIVE");

  const views = table.views.filter(({ name }) => !verdict.catalog.dropped.has(name));
  for (const { name } of cascades ? views : []) verdict.reach(name, "dropped");

  const dependents = [
    ...views.map(({ name }) => name),
    ...referrers.map((name) => `the foreign key from ${name}`),
  ].join(", ");
  if (dependents && cascades) verdict.lose(table, `by cascade, ${dependents}`);
  else if (dependents)
    verdict.risk(
      table,
      `This fails while these depend on it: ${dependents}.`,
      "Drop or change them first.",
    );
  verdict.catalog.remove(table);
}

export function truncate({ relations, behavior }: TruncateStmt, verdict: Verdict): void {
  const tables = new Set(
    allAs(relations, "RangeVar").flatMap(
      (name) => verdict.lock(name, "ACCESS EXCLUSIVE", "emptied") ?? [],
    ),
  );
  const named = tables.size;

  for (const table of tables) {
    verdict.lose(table, `all rows of ${table.name}`);
    for (const key of behavior === "DROP_CASCADE" ? table.referencedBy : []) {
      const referrer = verdict.reach(key.table, "emptied");
      if (referrer) tables.add(referrer);
    }
  }
  if (tables.size > named)
    verdict.risk(
      undefined,
      "CASCADE also empties every table that refers to these.",
      "Name each table, without CASCADE.",
    );
}

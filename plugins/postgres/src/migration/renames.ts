import type { AlterObjectSchemaStmt, RenameStmt } from "libpg-query";
import type { Verdict } from "./verdict.ts";

export function rename(statement: RenameStmt, verdict: Verdict): void {
  const { renameType = "OBJECT_TABLE", relation, subname, newname = "", missing_ok } = statement;
  const found = verdict.catalog.find(relation);
  if (missing_ok && !found) return;

  const isIndex = Boolean(found?.table);
  const table = isIndex ? found : verdict.lock(relation, "ACCESS EXCLUSIVE");
  if (table && !subname) verdict.catalog.move(table, { relname: newname });

  const parts = renameType === "OBJECT_COLUMN" ? table?.columns : table?.constraints;
  for (const part of parts ?? []) if (part.name === subname) part.name = newname;

  if (isIndex || /INDEX|CONSTRAINT|TRIGGER|POLICY|RULE/.test(renameType)) return;
  const safe =
    renameType === "OBJECT_COLUMN"
      ? "Add the new column, write to both, backfill, move reads over, then drop the old one."
      : "Keep the old name working, for a table as a view, until that code is gone.";
  verdict.risk(table, "Running code that uses the old name fails.", safe);
}

export function moveToSchema(
  { relation, newschema = "" }: AlterObjectSchemaStmt,
  verdict: Verdict,
): void {
  const table = verdict.lock(relation, "ACCESS EXCLUSIVE");
  if (table) verdict.catalog.move(table, { schema: newschema });
  verdict.risk(
    table,
    "Running code that uses the old schema fails.",
    "Leave a view under the old name until that code is gone.",
  );
}

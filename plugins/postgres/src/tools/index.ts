import { applyMigration } from "./apply-migration.ts";
import { checkHealth } from "./check-health.ts";
import { checkMigration } from "./check-migration.ts";
import { describeTable } from "./describe-table.ts";
import { executeSql } from "./execute-sql.ts";
import { explainQuery } from "./explain-query.ts";
import { listActivity } from "./list-activity.ts";
import { listDatabases } from "./list-databases.ts";
import { listTables } from "./list-tables.ts";
import { rehearseMigration } from "./rehearse-migration.ts";
import { suggestIndexes } from "./suggest-indexes.ts";
import { topQueries } from "./top-queries.ts";
import { writeSql } from "./write-sql.ts";

export const tools = [
  listDatabases,
  listTables,
  describeTable,
  executeSql,
  explainQuery,
  suggestIndexes,
  topQueries,
  listActivity,
  checkHealth,
  checkMigration,
  writeSql,
  rehearseMigration,
  applyMigration,
];

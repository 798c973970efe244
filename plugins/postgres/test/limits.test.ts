import { bundleOf, spawnServer } from "@mcp-lanes/shared/testing";
import { afterAll, describe, expect, test } from "vitest";
import { useDatabase } from "./support/fixture.ts";

const db = await useDatabase("create table t as select generate_series(1, 20000) n; analyze t");
const server = await spawnServer(
  ["--max-old-space-size=192", bundleOf("postgres"), "pg_writable"],
  { PG_WRITABLE_URL: db.url },
);
afterAll(() => server.close());

const TOOLS = ["execute_sql", "explain_query", "check_migration", "rehearse_migration"];

describe("with 192 MB of heap", () => {
  test.each([
    ["too long", `select '${"x".repeat(20_000_000)}'`, "over 2,000,000 characters"],
    ["too many statements", "select 1;".repeat(10_001), "over 10,000 statements"],
    ["nested too deeply", `select ${"1+".repeat(200_000)}1`, "nested too deeply"],
  ])("SQL that is %s is refused", async (_, sql, cause) => {
    for (const tool of TOOLS) expect(await server.refusal(tool, { sql })).toContain(cause);
    expect(await server.call("execute_sql", { sql: "select 1" })).toContain("SELECT 1");
  });

  test.skipIf(db.embedded).each([100, 1000, 5000])(
    "SQL %i levels deep crashes nothing",
    async (depth) => {
      for (const sql of [
        `select n from t where n = ${"1+".repeat(depth)}1`,
        `select n from t where ${"abs(".repeat(depth)}n${")".repeat(depth)} = 1`,
        `${"select n from (".repeat(depth)}table t${" offset 0) s".repeat(depth)}`,
      ]) {
        for (const tool of TOOLS) {
          const { text, isError } = await server.attempt(tool, { sql });
          expect(isError && depth === 100, text).toBe(false);
          expect(text.slice(0, 200), tool).not.toContain("Unexpected error");
        }
      }
    },
  );

  test.skipIf(db.embedded)("a row past the limit is refused, and the next call works", async () => {
    const sql = "select repeat(repeat('x', 1000), 300000)";
    expect(await server.refusal("execute_sql", { sql })).toContain("A row is larger than 256 MB");
    expect(await server.call("execute_sql", { sql: "select 1" })).toContain("SELECT 1");
  });
});

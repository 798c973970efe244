import { expect, test } from "vitest";
import { useDatabase } from "./support/fixture.ts";

const db = await useDatabase();
const writer = await db.writable();

const dump = (body) => `--
-- PostgreSQL database dump
--

\\restrict k3y

SELECT pg_catalog.set_config('search_path', '', false);
${body}

\\unrestrict k3y

`;

test.each(["\n", "\r\n"])("applies what pg_dump writes, with lines ending in %j", async (end) => {
  const sql = dump("CREATE TABLE public.dumped (n integer);").replaceAll("\n", end);
  await writer.call("apply_migration", { sql });

  expect(await db.value("select to_regclass('public.dumped') is not null")).toBe(true);
  await db.sql("drop table public.dumped");
});

test("leaves pg_dump's commands alone inside a string", async () => {
  const sql = "select length($$\n\\restrict k\n\\unrestrict k\n$$) = 27, ascii(' \\restrict k')";
  expect(await writer.call("execute_sql", { sql })).toContain("t\t32");
});

test.each([
  [dump("COPY public.t (a) FROM stdin;\n1\tx\n\\."), "Use pg_dump --inserts."],
  ["select 1 where 1 = ?", "Write placeholders as $1, $2…"],
  ["select 1 where 1 in (?, ?)", "Write placeholders as $1, $2…"],
  ["select 1 where 1 = %s", "Write placeholders as $1, $2…"],
  ["select 1 where 1 = %(id)s", "Write placeholders as $1, $2…"],
  ["select 1 where 1 = :id", "Write placeholders as $1, $2…"],
  ["```sql\nselect 1\n```", "Remove the code fence"],
  ["\u001b[32mselect 1\u001b[0m", "colour codes"],
  ["select 1::int from", "SQL is read with the grammar of Postgres 18."],
])("names the cause when it cannot read %j", async (sql, advice) => {
  expect(await writer.refusal("execute_sql", { sql })).toContain(advice);
});

test("a script may choose its isolation level after BEGIN", async () => {
  const sql = `BEGIN; SET LOCAL lock_timeout = '1s'; SET TRANSACTION ISOLATION LEVEL SERIALIZABLE;
    SHOW transaction_isolation; COMMIT;`;
  expect(await writer.call("execute_sql", { sql })).toContain(
    "transaction_isolation\nserializable",
  );
});

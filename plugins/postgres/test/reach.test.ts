import { describe, expect, test } from "vitest";
import { plain, useDatabase } from "./support/fixture.ts";

const db = await useDatabase(`
  create table events (id int, kind int) partition by range (id);
  create table events_1 partition of events for values from (0) to (maxvalue);
  insert into events select n, n from generate_series(1, 30000) n;
  create table notes as select n as id, 'Note ' || n as body, now() as "createdAt"
    from generate_series(1, 30000) n;
  alter table notes enable row level security;
  create policy everyone on notes using (id > 0);
  analyze;`);

describe.skipIf(db.embedded)("a limited role", async () => {
  if (db.embedded) return;
  const url = await db.reader();
  await db.sql("revoke select on events_1 from reader");
  const lane = await db.readonly({ PG_READONLY_URL: url });
  const advise = async (sql) => plain(await lane.call("suggest_indexes", { sql }));

  test("gets advice for a partition that it can read only through its parent", async () => {
    expect(await advise("select * from events where kind = 7")).toContain(
      "CREATE INDEX CONCURRENTLY events_1_kind_idx ON events_1 (kind);",
    );
  });

  test("is told when a policy keeps an index from being used", async () => {
    const warning = "Row-level security on notes keeps";
    expect(await advise("select * from notes where lower(body) = 'note 7'")).toContain(warning);
    expect(await advise("select * from notes where body = 'Note 7'")).not.toContain(warning);
  });

  test("gets a rewrite whose names are quoted", async () => {
    expect(await advise(`select * from notes where "createdAt"::date = '2020-01-01'`)).toContain(
      `"createdAt" >= start AND "createdAt" < end.`,
    );
  });

  test("does not find our own samples among the heaviest queries", async () => {
    await db.sql("create extension pg_stat_statements");
    await advise("select * from notes where upper(body) = 'NOTE 7'");

    const recorded = "select count(*) > 0 from pg_stat_statements where query ~ 'filter .where'";
    expect(await db.value(recorded)).toBe(true);
    expect(await lane.call("top_queries", { limit: 100 })).not.toContain("tablesample");
  });
});

describe.skipIf(db.embedded)("a foreign table", async () => {
  if (db.embedded) return;
  await db.sql(`
    create extension postgres_fdw;
    do $$ begin
      execute format('create server self foreign data wrapper postgres_fdw options '
        '(host ''127.0.0.1'', port %L, dbname ''postgres'')', current_setting('port'));
    end $$;
    create user mapping for current_user server self
      options (password '${new URL(db.url).password}');
    create foreign table far (id int, kind int) server self options (table_name 'events');`);
  const writer = await db.writable();

  test("is described with its source, and its mapping's password is masked", async () => {
    expect(await writer.call("describe_table", { table: "far" })).toContain(
      "Source:\n  server self (postgres_fdw), table_name 'events'",
    );
    const sql = "select option_name, option_value from information_schema.user_mapping_options";
    expect(await writer.call("execute_sql", { sql })).toContain("password\t[masked]");
  });

  test("is not said to be beyond any index", async () => {
    const sql = "select * from far where kind = 7";
    expect(await writer.call("suggest_indexes", { sql })).toContain(
      "public.far is read from a foreign server, whose indexes cannot be judged from here.",
    );
  });

  test("does not escape the row limit inside WITH", async () => {
    const sql = "with gone as (delete from far returning 1) select count(*) from gone";
    expect(await writer.refusal("execute_sql", { sql })).toContain(
      "Inside WITH, the rows changed in the foreign table far cannot be counted.",
    );
    expect(await db.value("select count(*)::int from events")).toBe(30000);
  });
});

describe.skipIf(db.embedded)("less usual conditions", async () => {
  if (db.embedded) return;
  await db.sql(`
    create extension citext;
    create table people as select n as id, ('user' || n)::citext as email, 'n' || n as name,
      array[n] as tags, jsonb_build_object('plan', n) as meta from generate_series(1, 30000) n;
    analyze people;`);
  const lane = await db.readonly();
  const advise = (where) =>
    lane.call("suggest_indexes", { sql: `select * from people where ${where}` });

  test.each([
    "tags[1] = 7",
    "meta['plan'] = '7'",
    "nullif(name, '') = 'n7'",
    "email::text ilike 'user1234%'",
  ])("the index for %s is used once it is built", async (where) => {
    for (const ddl of (await advise(where)).match(/^CREATE .*;/gm) ?? []) await db.sql(ddl);
    await db.sql("analyze people");

    const plan = await db.sql(`explain select * from people where ${where}`);
    expect(JSON.stringify(plan)).toContain("Index Cond");
  });

  test("a pattern on citext gets a rewrite, and no index that would go unused", async () => {
    const text = await advise("email like 'user1234%'");
    expect(text).toContain("Write email::text ILIKE …, which a trigram index does.");
    expect(text).not.toContain("CREATE INDEX");
  });
});

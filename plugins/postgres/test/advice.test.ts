import { beforeAll, describe, expect, test } from "vitest";
import { plain, useDatabase } from "./support/fixture.ts";
import { BEYOND_HELP, HELPED, shopSchema } from "./support/shop.ts";

const db = await useDatabase(shopSchema(60_000));
const lane = await db.readonly(db.embedded ? {} : { PG_READONLY_URL: await db.reader() });
const hasHypopg = await db.value(
  "select count(*) = 1 from pg_available_extensions where name = 'hypopg'",
);

const advise = async (sql, more = {}) =>
  plain(await lane.call("suggest_indexes", { sql, ...more }));
const indexesIn = (text) =>
  [...text.matchAll(/^CREATE INDEX .*? ON (.*?);/gm)].map(([, index]) => index).sort();

describe("from statistics alone", () => {
  test.each(Object.entries(HELPED))("%s", async (_, [sql, ...indexes]) => {
    const text = await advise(sql);
    expect(indexesIn(text)).toEqual(indexes);
    expect(text).toContain("unproven");
  });

  test.each(Object.entries(BEYOND_HELP))("nothing for %s", async (_, sql) => {
    expect(await advise(sql)).toBe("No new index would help.");
  });

  test.skipIf(db.embedded)(
    "every suggestion can be built, is then used, and is not made again",
    async () => {
      await db.sql("create database scratch");
      const scratch = await db.client(db.url.replace(/postgres$/, "scratch"));
      await scratch.query(shopSchema(20_000));
      const there = await db.readonly({ PG_READONLY_URL: db.url.replace(/postgres$/, "scratch") });

      for (const [sql] of Object.values(HELPED)) {
        const advice = plain(await there.call("suggest_indexes", { sql }));
        for (const ddl of advice.match(/^CREATE .*?;/gm) ?? []) await scratch.query(ddl);
        const names = [...advice.matchAll(/CONCURRENTLY (\S+)/g)].map(([, name]) => name);

        await scratch.query("analyze");
        const after = await there.call("explain_query", { sql });
        expect(after, sql).toContain("No new index would help.");
        if (names.length > 0) expect(after, sql).toMatch(new RegExp(`using (${names.join("|")})`));
      }
    },
    180_000,
  );

  test.each([
    [
      "select * from orders where created_at::date = '2024-03-01'",
      "Compare created_at itself with a range",
    ],
    ["select * from orders where id::text = '5'", "Cast the other side"],
    ["select * from orders where 't77' = any(tags)", "Write tags @> ARRAY[…]"],
    ["select * from orders order by id offset 50000 limit 10", "Page by key"],
  ])("%s gets a rewrite, not an index", async (sql, rewrite) => {
    const text = await advise(sql);
    expect(text).toContain(rewrite);
    expect(indexesIn(text)).toEqual([]);
  });

  test("a write, placeholders and awkward names", async () => {
    await db.sql(
      `create table "Odd Table" as select id as "Order", note as "select" from orders; ` +
        `analyze "Odd Table"; grant all on "Odd Table" to public`,
    );
    expect(await advise(`delete from "Odd Table" where "Order" = $1`)).toMatchInlineSnapshot(`
      "CREATE INDEX CONCURRENTLY odd_table_order_idx ON "Odd Table" ("Order");
       -- unproven (CREATE EXTENSION hypopg would prove it): by the statistics, ~1 row read instead of ~60,000"
    `);
    expect(
      indexesIn(
        await advise(`select * from "Odd Table" where "select" = $1`, { params: ["it's"] }),
      ),
    ).toEqual(['"Odd Table" ("select")']);
    expect(
      indexesIn(
        await advise(
          "select * from orders where store_id = $1 and created_at " +
            "> now() - interval $2 order by created_at limit $3",
        ),
      ),
    ).toEqual(["orders (store_id, created_at)"]);
  });
});

describe.skipIf(!hasHypopg)("with hypopg", () => {
  beforeAll(() => db.sql("create extension hypopg"));

  test.each(Object.entries(HELPED))("%s", async (_, [sql, ...indexes]) => {
    const text = await advise(sql);
    expect(indexesIn(text)).toEqual(indexes);
    expect(text).toMatch(
      text.includes("USING gin")
        ? /unproven \(hypopg cannot try GIN\)/
        : /-- proven with hypopg: cost [\d,]+ → [\d,]+.*; about SIZE/,
    );
  });

  test.each(Object.entries(BEYOND_HELP))("nothing for %s", async (_, sql) => {
    expect(await advise(sql)).toBe("No new index would help.");
  });

  test("no hypothetical index is left to mislead a later plan", async () => {
    const sql = "select * from orders where customer_id = $1";
    expect(await lane.call("explain_query", { sql })).toMatch(
      /Seq Scan on orders[\s\S]*proven with hypopg/,
    );
    expect(await lane.call("execute_sql", { sql: "select count(*) from hypopg()" })).toContain(
      "count\n0\n",
    );
  });
});

describe.skipIf(db.embedded)("the workload", () => {
  test("without pg_stat_statements, both tools say how to get it", async () => {
    for (const tool of ["top_queries", "suggest_indexes"])
      expect(await lane.refusal(tool)).toContain("CREATE EXTENSION pg_stat_statements;");
  });

  test("one index serves the statements that it covers, and they are ranked as asked", async () => {
    await db.sql("create extension pg_stat_statements; select pg_stat_statements_reset()");
    for (let n = 0; n < 5; n++) await db.sql(`select * from orders where customer_id = ${n}`);
    for (let n = 0; n < 9; n++) await db.sql(`select * from orders where id = ${n}`);
    await db.sql("select * from orders where customer_id = 1 order by created_at desc limit 3");
    await db.sql("select pg_sleep(0.5)");

    expect(await lane.call("top_queries")).toContain("GRANT pg_read_all_stats");
    await db.sql("grant pg_read_all_stats to reader");

    const first = async (by) =>
      plain(await lane.call("top_queries", { by, limit: 1 }))
        .split("\n")[1]
        .split("\t");
    expect((await first("mean_time")).at(-1)).toBe("select pg_sleep($1)");
    expect(await first("calls")).toMatchObject({ 2: "9", 7: "select * from orders where id = $1" });

    const text = plain(await lane.call("suggest_indexes"));
    expect(indexesIn(text)).toEqual(["orders (customer_id, created_at DESC)"]);
    expect(text).toMatch(/in 5 calls: select \* from orders where customer_id = \$1\n/);
  });
});

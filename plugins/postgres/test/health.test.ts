import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { CHECKS } from "../src/health/report.ts";
import { Cluster, findBinaries } from "./support/cluster.ts";
import { plain, useUrl } from "./support/fixture.ts";

const bin = await findBinaries();

/** Each table here looks a little like a fault, and is none. */
const HEALTHY = `
  create table accounts (id bigint generated always as identity primary key, email text unique,
    name text);
  create table notes (id serial primary key, account_id bigint references accounts, body text,
    at date);
  create index on notes (account_id, at);
  create index on notes (at);
  create index on notes (at) where body is null;
  create index on notes (body); create index on notes (body text_pattern_ops);
  create index on notes (lower(body)); create index on notes (upper(body));
  create table profiles (account_id bigint primary key references accounts);
  create table parts (id int primary key) partition by hash (id);
  create table parts_0 partition of parts for values with (modulus 1, remainder 0);
  create sequence wheel maxvalue 10 cycle; select setval('wheel', 10);
  alter table notes enable row level security;
  create policy own on notes using (account_id = 1);
  create policy everyone_reads on notes for select using (true);
  insert into accounts (email, name) select n || '@example.com', repeat('x', 200)
    from generate_series(1, 60000) n;
  create role monitor login password 'monitor-Pass-1' in role pg_read_all_data, pg_read_all_stats;`;

const FAULTS: Record<string, [build: string[], evidence: string]> = {
  invalid_indexes: [
    [
      "create table dup as values (1), (1)",
      "create unique index concurrently dup_key on dup (column1)",
    ],
    "dup_key on dup. Fix: REINDEX INDEX CONCURRENTLY dup_key;",
  ],
  duplicate_indexes: [
    ["create index narrow on notes (account_id)"],
    "narrow (8192 bytes) is covered by notes_account_id_at_idx. " +
      "Fix: DROP INDEX CONCURRENTLY narrow;",
  ],
  unused_indexes: [["create index idle on accounts (lower(email))"], "idle on accounts"],
  unindexed_foreign_keys: [
    ["alter table notes add editor_id bigint references accounts"],
    "Fix: CREATE INDEX CONCURRENTLY ON notes (editor_id);",
  ],
  no_primary_key: [["create table heap (n int)"], "- heap. Fix:"],
  unvalidated_constraints: [
    ["alter table notes add constraint dated check (at is not null) not valid"],
    "Fix: ALTER TABLE notes VALIDATE CONSTRAINT dated;",
  ],
  autovacuum_off: [
    [
      "create table churn with (autovacuum_enabled = off) as select n, " +
        "repeat(md5(n::text), 6) as pad from generate_series(1, 70000) n",
      "create index churn_pad on churn (pad)",
    ],
    "Fix: ALTER TABLE churn RESET (autovacuum_enabled);",
  ],
  dead_rows: [["delete from churn where n % 10 > 0"], "churn has 63000 dead rows to 7000 live"],
  table_bloat: [["vacuum analyze churn"], "churn is 16 MB and needs about"],
  index_bloat: [[], "Fix: REINDEX INDEX CONCURRENTLY churn_pad;"],
  sequences: [
    [
      "create sequence wide; create table narrow_id (id int default nextval('wide')); " +
        "select setval('wide', 2000000000)",
    ],
    "wide is at 2000000000, 93% of what narrow_id.id holds. " +
      "Fix: ALTER TABLE narrow_id ALTER COLUMN id TYPE bigint;",
  ],
  integer_keys: [
    [
      "create table codes (id smallint primary key); " +
        "insert into codes select generate_series(26000, 27000); analyze codes",
    ],
    "codes.id has reached 82% of what smallint holds",
  ],
  policies_not_enforced: [
    ["create policy own on profiles using (account_id = 1)"],
    "Fix: ALTER TABLE profiles ENABLE ROW LEVEL SECURITY;",
  ],
  no_policy: [["alter table heap enable row level security"], "- heap. Fix:"],
  open_policies: [["create policy anyone on notes for update using (true)"], "anyone on notes"],
  views_bypass_policies: [
    ["create view all_notes as table notes; grant select on all_notes to monitor"],
    "all_notes reads notes",
  ],
  cache: [
    ["select pg_stat_reset()", ...Array(12).fill("select count(name) from accounts")],
    "page reads were hits, with shared_buffers = 1MB",
  ],
  idle_slots: [
    ["select pg_create_physical_replication_slot('forgotten', true)"],
    "SELECT pg_drop_replication_slot('forgotten');",
  ],
  role_power: [
    ["grant pg_read_server_files to monitor"],
    "the role in use, monitor, has pg_read_server_files",
  ],
  wraparound: [
    [
      "update pg_class set relfrozenxid = ((txid_current() + 2 ^ 32 - 1.6e9)::int8)::text::xid " +
        "where relname = 'heap'",
    ],
    "Fix: VACUUM (FREEZE) heap;",
  ],
};

describe.skipIf(!bin)("check_health", async () => {
  if (!bin) return test("needs the machine's own Postgres");

  const cluster = await Cluster.start(bin, [
    "max_connections = 25",
    "shared_buffers = 1MB",
    "autovacuum_naptime = 1h",
  ]);
  const db = await useUrl(cluster.url, () => cluster.stop());
  await db.sql(HEALTHY);
  await db.sql("vacuum analyze");
  await db.sql("select pg_stat_force_next_flush()").catch(() => sleep(1000));
  await db.sql("select pg_stat_reset()");

  const lane = await db.readonly({
    PG_READONLY_URL: cluster.url.replace(/\/\/.*@/, "//monitor:monitor-Pass-1@"),
  });
  const fired = new Set();
  async function expectFinding(check, evidence) {
    await expect
      .poll(() => lane.call("check_health", { check }), { timeout: 20_000, interval: 100 })
      .toContain(evidence);
    fired.add(check);
  }

  test("is silent on a healthy database", async () => {
    expect(await lane.call("check_health")).toBe(
      `${CHECKS.length} checks: ${CHECKS.length} passed. No fix was run.`,
    );
  });

  test("finds replication lag, from the primary and from the standby", async () => {
    const standby = await Cluster.start(bin, [], cluster);
    try {
      const there = await db.readonly({ PG_READONLY_URL: standby.url });
      await (await db.client(standby.url)).query("select pg_wal_replay_pause()");
      await db.sql("select pg_logical_emit_message(true, 'filler', repeat('x', 20000000))");

      await expectFinding("replication_lag", "the standby walreceiver (127.0.0.1) is 19 MB behind");
      await expect
        .poll(() => there.call("check_health", { check: "replication_lag" }), { timeout: 20_000 })
        .toContain("replay on this standby is 19 MB behind");
    } finally {
      await standby.stop();
    }
  });

  test("finds an old transaction and what it blocks; a failing check hides no other", async () => {
    const [holder, waiter] = [await db.client(), await db.client()];
    await holder.query("begin; lock table notes");
    await db.sql(
      "create temp table burn (n int); " +
        "do $$ begin for n in 1..51000 loop begin insert into burn values (n); " +
        "exception when others then end; end loop; end $$; drop table burn",
    );
    const blocked = waiter.query("table notes");

    await expectFinding("long_transactions", `SELECT pg_terminate_backend(${holder.processID});`);
    await expectFinding("blocked_queries", `for ${holder.processID}.`);
    await holder.query("rollback");
    await blocked;

    await db.sql(
      "revoke select on pg_replication_slots from public; " +
        "alter role monitor noinherit; revoke pg_read_all_data from monitor",
    );
    const text = await lane.call("check_health");
    await db.sql("alter role monitor inherit; grant pg_read_all_data to monitor");
    expect(text).toMatch(/Could not run: idle_slots \(permission denied[^;]*$/);
    expect(text).toContain(`${CHECKS.length - 1} passed`);
    expect(text).toContain("This role cannot see");
  });

  test("finds connections near the limit", async () => {
    const clients = [];
    while (
      Number(
        await db.value(
          "select count(*) from pg_stat_activity where backend_type = 'client backend'",
        ),
      ) < 19
    )
      clients.push(await db.client());
    await expectFinding("connections", "of 22 connections are in use");
    await Promise.all(clients.map((client) => client.end()));
  });

  test.each(Object.entries(FAULTS))("finds %s", async (check, [build, evidence]) => {
    // A session reports its statistics as it ends.
    const client = await db.client();
    for (const sql of build)
      await client
        .query(sql)
        .catch((error) => expect(check, error.message).toBe("invalid_indexes"));
    await client.end();
    await expectFinding(check, evidence);
  });

  test("every check has fired, and the worst findings come first", async () => {
    expect([...fired].sort()).toEqual(CHECKS.map(({ name }) => name).sort());

    const severities = plain(await lane.call("check_health")).match(/^(CRITICAL|WARNING|NOTICE)/gm);
    expect([...new Set(severities)]).toEqual(["CRITICAL", "WARNING", "NOTICE"]);
    expect(severities.join(" ")).not.toMatch(/NOTICE (WARNING|CRITICAL)|WARNING CRITICAL/);
  });
});

// Holds check_migration to what Postgres really does: each statement is predicted, then run.
import { describe, expect, test } from "vitest";
import { plain, useDatabase } from "./support/fixture.ts";

const db = await useDatabase(`
  create domain positive as int check (value > 0);
  create domain plain_text as text;
  create type mood as enum ('a');
  create table parent (id int primary key);
  create table t (id int primary key, parent_id int constraint fk references parent, loose int,
    short varchar(10),
    body text, fixed char(5), price numeric(8, 2), at timestamp(3), net cidr, names varchar(5)[],
      amount positive,
    proven int constraint proof check (proven is not null), shown int,
      checked varchar(5) check (checked <> ''));
  create table child (t_id int references t);
  create unlogged table scratch (n int);
  create table parts (n int) partition by list (n);
  create table part_1 partition of parts for values in (1);
  create table part_rest partition of parts default;
  create table hashed (n int) partition by hash (n);
  create table hashed_0 partition of hashed for values with (modulus 1, remainder 0);
  create table free (n int check (n > 0));
  create view v as select shown from t;
  create materialized view m as select 1 as n;
  create unique index on m (n);
  create unique index t_loose on t (loose);
  create function noop() returns trigger language plpgsql as 'begin return new; end';
  create function steady() returns int stable language plpgsql as 'begin return 1; end';
  create trigger tr before update on t for each row execute function noop();
  create policy p on t using (true);
  insert into parent values (1);
  insert into t (id, parent_id, loose, proven) values (1, 1, 1, 1);
  alter table t add constraint later check (id > 0) not valid;
  alter table free add constraint later_fk foreign key (n) references parent not valid;
  alter database postgres set timezone = 'UTC';
  set timezone = 'UTC';`);
const lane = await db.readonly();

const alter = (list) => list.map((action) => `alter table t ${action}`);
const STATEMENTS = [
  ...alter([
    "add x int",
    "add x int not null default 0",
    "add x timestamptz default now()",
    "add x int default steady()",
    "add x float default random()",
    "add x uuid default gen_random_uuid()",
    "add x serial",
    "add x int generated always as identity",
    "add x int generated always as (id * 2) stored",
    "add x positive",
    "add x plain_text",
    "add x int unique",
    "add x int references parent",
    "add if not exists id serial",
    "drop body",
    "drop parent_id",
    "drop shown cascade",
    "alter loose type bigint",
    "alter loose type int",
    "alter loose type int using loose + 1",
    "alter parent_id type bigint",
    "alter id type bigint",
    "alter short type varchar(20)",
    "alter short type varchar(5)",
    "alter short type text",
    "alter short type text using short::text",
    "alter short type varchar",
    "alter body type varchar",
    "alter body type varchar(99)",
    "alter body type plain_text",
    "alter fixed type char(9)",
    "alter fixed type text",
    "alter price type numeric(12, 2)",
    "alter price type numeric(12, 4)",
    "alter price type numeric",
    "alter at type timestamp",
    "alter at type timestamp(1)",
    "alter at type timestamptz",
    "alter at type date",
    "alter net type inet",
    "alter names type varchar(9)[]",
    "alter names type text[]",
    "alter loose type positive",
    "alter amount type int",
    "alter checked type varchar(9)",
    "alter loose set not null",
    "alter proven set not null",
    "alter loose drop not null",
    "alter loose set default 1",
    "alter loose drop default",
    "alter loose set statistics 500",
    "alter loose set (n_distinct = 5)",
    "alter body set storage external",
    "add check (id > 0)",
    "add check (id > 0) not valid",
    "add foreign key (loose) references parent",
    "add foreign key (loose) references parent not valid",
    "add unique (body)",
    "add unique using index t_loose",
    "add exclude (loose with =)",
    "validate constraint later",
    "drop constraint later",
    "drop constraint fk",
    "drop constraint t_pkey cascade",
    "rename body to text",
    "rename to u",
    "rename constraint later to sooner",
    "set (fillfactor = 70)",
    "reset (autovacuum_enabled)",
    "set (user_catalog_table = true)",
    "cluster on t_pkey",
    "disable trigger tr",
    "enable row level security",
    "replica identity full",
    "owner to postgres",
    "alter loose set statistics 5, add y int, alter price type int",
  ]),
  "alter table free validate constraint later_fk",
  "alter table scratch set logged",
  "alter table scratch set unlogged",
  "alter table part_1 set unlogged",
  "alter table scratch add primary key (n)",
  "alter table free inherit scratch",
  "alter table parts attach partition free for values in (2)",
  "alter table parts detach partition part_1",
  "create table part_2 partition of parts for values in (2)",
  "create table x (id int references t)",
  "create table x (like t)",
  "create table x () inherits (free)",
  "create table x as table t",
  "create index on t (body)",
  "create unique index on t (body)",
  "drop index t_loose",
  "alter index t_loose rename to other",
  "reindex table t",
  "reindex index t_loose",
  "cluster t using t_pkey",
  "analyze t",
  "create statistics s on id, loose from t",
  "create trigger x after insert on t execute function noop()",
  "drop trigger tr on t",
  "create policy x on t using (true)",
  "alter policy p on t using (false)",
  "drop policy p on public.t",
  "create rule x as on delete to free do nothing",
  "comment on table t is ''",
  "comment on column public.t.id is ''",
  "create view x as table t",
  "create or replace view v as select shown from t",
  "drop view v",
  "refresh materialized view m",
  "refresh materialized view concurrently m",
  "grant select on t to public",
  "alter type mood add value 'b'",
  "alter domain positive add check (value < 9)",
  "lock t in share mode",
  "lock t",
  "truncate child",
  "truncate parent cascade",
  "drop table child",
  "drop table t cascade",
  "drop table hashed_0",
  "insert into scratch values (1)",
  "update t set body = ''",
  "delete from child where t_id = 1",
];

const MODES = [
  "RowExclusive",
  "ShareUpdateExclusive",
  "Share",
  "ShareRowExclusive",
  "Exclusive",
  "AccessExclusive",
];
const spell = (mode) => mode.replace(/\B[A-Z]/g, " $&").toUpperCase();
const FILES =
  "select oid, relname, relfilenode from pg_class " +
  "where relnamespace = 'public'::regnamespace and relkind in ('r', 'p', 'v', 'm')";

async function predict(sql) {
  const lines = plain(await lane.call("check_migration", { sql })).matchAll(
    /^ {2}(\w+)(?: \(.*\))?: ([A-Z ]+), blocks .*; (.*)$/gm,
  );
  const strong = [...lines].filter(([, , lock]) => MODES.map(spell).includes(lock));
  return strong
    .map(
      ([, table, lock, work]) =>
        `${table}: ${lock}${/rewritten|emptied/.test(work) ? ", new file" : ""}`,
    )
    .sort();
}

/** Each table's strongest lock among these rows of pg_locks, and whether its file was replaced. */
function describeRun(before, locks, after) {
  return before
    .flatMap(({ oid, relname, relfilenode }) => {
      const mode = MODES.findLast((each) =>
        locks.some((lock) => lock.relation === oid && lock.mode === `${each}Lock`),
      );
      const refiled = after.some((now) => now.oid === oid && now.relfilenode !== relfilenode);
      return mode ? `${relname}: ${spell(mode)}${refiled ? ", new file" : ""}` : [];
    })
    .sort();
}

test.each(STATEMENTS)("%s", async (sql) => {
  const predicted = await predict(sql);
  const before = await db.sql(FILES);

  await db.sql("begin");
  try {
    await db.sql(sql);
    const locks = await db.sql("select relation, mode from pg_locks where pid = pg_backend_pid()");
    expect(predicted).toEqual(describeRun(before, locks, await db.sql(FILES)));
  } finally {
    await db.sql("rollback");
  }
});

describe.skipIf(db.embedded)("outside a transaction", () => {
  test.each([
    "create index concurrently x on t (body)",
    "reindex table concurrently t",
    "drop index concurrently x",
    "vacuum t",
    "vacuum full t",
  ])("%s", async (sql) => {
    const predicted = await predict(sql);
    const before = await db.sql(FILES);

    // Held up by another session, the statement shows in pg_locks what it asks for.
    const [holder, runner] = [await db.client(), await db.client()];
    await holder.query("begin; lock t in exclusive mode");
    const running = runner.query(sql);
    await db.until("select count(*) = 1 from pg_locks where not granted");
    const locks = await db.sql(
      `select relation, mode from pg_locks where pid = ${runner.processID}`,
    );
    await holder.query("rollback");
    await running;

    expect(predicted).toEqual(describeRun(before, locks, await db.sql(FILES)));
  });
});

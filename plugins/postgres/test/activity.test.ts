import { describe, expect, test } from "vitest";
import { plain, useDatabase } from "./support/fixture.ts";

const db = await useDatabase(
  "create table jobs (id int, api_token text); insert into jobs values (1, '')",
);

describe.skipIf(db.embedded)("list_activity", () => {
  test("shows who blocks whom, and hides secrets in other sessions' SQL", async () => {
    const [holder, migration, reader, idle] = await Promise.all(
      [1, 2, 3, 4].map(() => db.client(`${db.url}?application_name=app`)),
    );
    const lane = await db.readonly();
    const waiting = (count) =>
      db.until(`select count(*) = ${count} from pg_locks where not granted`);

    await holder.query("begin");
    await holder.query("update jobs set api_token = 'hunter2'");
    const altering = migration.query("alter table jobs add note text");
    await waiting(1);
    const reading = reader.query("select *\n  from jobs");
    await waiting(2);

    let text = plain(await lane.call("list_activity"))
      .replace(/ [\d.]+ m?s\b/g, " TIME")
      .replace(/, transaction TIME/g, "");
    for (const [name, { processID }] of Object.entries({ holder, migration, reader, idle }))
      text = text.replace(new RegExp(`\\b${processID}\\b`, "g"), name);
    expect(text).toMatchInlineSnapshot(`
      "5 other sessions: 2 active, 2 idle, 2 waiting for a lock.
      holder (postgres, app) idle in transaction TIME, blocks 1: update jobs set api_token = '[masked]'
        └ migration (postgres, app) active TIME, waits for AccessExclusiveLock on jobs behind holder, blocks 1: alter table jobs add note text
          └ reader (postgres, app) active TIME, waits for AccessShareLock on jobs behind migration: select * from jobs
      Ending the blocker at the top frees the rest, but loses its work. That is the user's call: SELECT pg_terminate_backend(pid);"
    `);

    const limited = await db.readonly({ PG_READONLY_URL: await db.reader() });
    expect(await limited.call("list_activity")).toMatch(
      /└ \d+ .*waits for AccessExclusiveLock on jobs[\s\S]*GRANT pg_read_all_stats/,
    );

    await holder.query("rollback");
    await Promise.all([altering, reading]);
  });
});

import { BEYOND_HELP, HELPED } from "../../plugins/postgres/test/support/shop.ts";
import { elapsedMs, median, type Section, verdict } from "../measure.ts";
import type { Bench } from "./database.ts";
import { ours, type Server } from "./servers.ts";

const WANTED_SPEED_UP = 10;

export async function advice(bench: Bench): Promise<Section> {
  const { client } = bench;
  const server = await ours.start(bench.url, process.execPath);
  const helped = Object.entries(HELPED).map(([shape, [sql]]) => ({ shape, sql }));

  const suggestAll = async (queries: string[]): Promise<string[][]> => {
    const all: string[][] = [];
    for (const sql of queries) all.push(await suggest(server, sql));
    return all;
  };
  const mode = async () => ({
    ddl: await suggestAll(helped.map(({ sql }) => sql)),
    needless: (await suggestAll(Object.values(BEYOND_HELP))).filter((ddl) => ddl.length > 0).length,
    speedUps: [] as number[],
  });
  const without = await mode();
  await client.query("create extension hypopg");
  const modes = [without, await mode()];
  await server.close();

  const rows: string[][] = [];
  for (const [index, { shape, sql }] of helped.entries()) {
    const before = await timeQuery(bench, sql);
    const built = new Map<string, number>();

    for (const { ddl, speedUps } of modes) {
      const statements = ddl[index] ?? [];
      const after = built.get(statements.join()) ?? (await timeWith(bench, statements, sql));
      built.set(statements.join(), after);
      speedUps.push(before / after);
    }
    rows.push([
      shape,
      `${before.toFixed(0)} ms`,
      ...modes.map(({ speedUps }) => `${speedUps[index]?.toFixed(0)}×`),
    ]);
  }

  const faster = modes.map(
    ({ speedUps }) => speedUps.filter((each) => each >= WANTED_SPEED_UP).length,
  );
  return {
    title: "Postgres: index advice",
    method:
      `Postgres ${bench.version}, a million generated orders and 200,000 customers. Each ` +
      "query's suggestions are really built, alone, and the query is timed before and after " +
      "(median of 5, parallel query on). These shapes are also the test suite's, so they " +
      "show that the advice works, not how it fares on unseen queries.",
    header: ["Query", "Before", "Speed-up, from statistics", "Speed-up, with hypopg"],
    rows: [
      ...rows,
      [
        "**At least 10× faster**",
        "",
        ...faster.map(
          (count) =>
            `${count} of ${helped.length}. ${verdict("90%", count >= 0.9 * helped.length)}`,
        ),
      ],
      [
        "**Suggestions for queries that no index helps**",
        "",
        ...modes.map(
          ({ needless }) =>
            `${needless} of ${Object.keys(BEYOND_HELP).length}. ${verdict("None", needless === 0)}`,
        ),
      ],
    ],
  };
}

async function suggest(server: Server, sql: string): Promise<string[]> {
  return (await server.call("suggest_indexes", { sql })).match(/^CREATE .*?;/gm) ?? [];
}

async function timeQuery({ client }: Bench, sql: string): Promise<number> {
  const times: number[] = [];
  while (times.length < 5) times.push(await elapsedMs(() => client.query(sql)));
  return median(times);
}

async function timeWith(bench: Bench, statements: string[], sql: string): Promise<number> {
  for (const statement of statements) await bench.client.query(statement);
  // An index on an expression has no statistics until then.
  if (statements.some((statement) => statement.includes("((")))
    await bench.client.query("analyze orders, customers");
  const ms = await timeQuery(bench, sql);

  for (const statement of statements.toReversed()) {
    const name = /^CREATE INDEX (?:CONCURRENTLY )?(\S+)/.exec(statement)?.[1];
    if (name) await bench.client.query(`drop index if exists ${name}`);
  }
  return ms;
}

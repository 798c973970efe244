import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { startRelay } from "../../plugins/postgres/test/support/relay.ts";
import { countTokens, elapsedMs, median, memoryMb, type Section, verdict } from "../measure.ts";
import type { Bench } from "./database.ts";
import { type Contender, dbhub, node24, ours, reference, toolbox, VERSIONS } from "./servers.ts";

const CONTENDERS = [ours, reference, dbhub, toolbox];
const COLUMNS = "id, customer_id, status, created_at, paid_at, total, reference";
const HUNDRED = `select ${COLUMNS} from orders order by id limit 100`;
const oneRow = (id: number): string => `select ${COLUMNS} from orders where id = ${id}`;

export async function reads(bench: Bench): Promise<Section> {
  const csv = execFileSync(join(bench.bin, "psql"), ["-X", "--csv", bench.url, "-c", HUNDRED], {
    encoding: "utf8",
  });
  const each = async <T>(measure: (contender: Contender) => Promise<T>): Promise<T[]> => {
    const results: T[] = [];
    for (const contender of CONTENDERS) results.push(await measure(contender));
    return results;
  };

  const trips = await each((contender) => roundTrips(contender, bench.url));
  const tokens = await each(
    async (contender) => (await tokensOf(contender, bench.url)) / countTokens(csv),
  );
  const warm = await warmCalls(bench.url);
  const distant = await startRelay(bench.url, 1);
  const far = await warmCalls(distant.url);
  distant.close();
  const million = await each((contender) => millionRows(contender, bench.url));

  const [ourMs = 0, referenceMs = 0, dbhubMs = 0] = warm;
  const [ourMillion] = million;
  const fastest = Math.min(referenceMs, dbhubMs);
  return {
    title: "Postgres: reading",
    method:
      `Postgres ${bench.version}, a million generated orders. The peers are ${VERSIONS}, ` +
      "each with its usual settings. Node servers run on Node 24, which DBHub needs. Round " +
      "trips are counted by a TCP relay. The warm call is the median of 2,000, with a new " +
      "key each time and the servers taking turns; ours includes the guard and the masking. " +
      "A million-row call is given 60 s, and memory is the process's peak. " +
      "No answer means that it ran out of time, or was too large for the client to take.",
    header: ["", ...CONTENDERS.map(({ name }) => name), "Target"],
    rows: [
      ["Round trips for a warm read", ...trips.map(String), verdict("1", trips[0] === 1)],
      [
        "Tokens for 100 rows, against psql's CSV",
        ...tokens.map((ratio) => ratio.toFixed(2)),
        verdict("1.05 or less", (tokens[0] ?? 2) <= 1.05),
      ],
      [
        "Warm one-row call, against the fastest Node peer",
        ...warm.map((ms) => `${(ms / fastest).toFixed(2)} (${ms.toFixed(2)} ms)`),
        verdict("1 or less", ourMs <= fastest),
      ],
      [
        "The same, through a relay that delays answers by 1 ms",
        ...far.map(
          (ms) => `${(ms / Math.min(...far.slice(1, 3))).toFixed(2)} (${ms.toFixed(2)} ms)`,
        ),
        "",
      ],
      [
        "`select *` on a million rows, against its own one-row call",
        ...million.map(({ ratio }) => (ratio ? ratio.toFixed(ratio < 10 ? 1 : 0) : "no answer")),
        verdict("3 or less", (ourMillion?.ratio ?? 9) <= 3),
      ],
      [
        "Memory for that",
        ...million.map(({ mb }) => (mb ? `${mb.toFixed(0)} MB` : "ended")),
        verdict("under 150 MB", (ourMillion?.mb ?? 150) < 150),
      ],
    ],
  };
}

async function roundTrips({ start, tool }: Contender, url: string): Promise<number> {
  const relay = await startRelay(url);
  const server = await start(relay.url, node24());
  await server.call(tool, { sql: oneRow(1) });

  relay.roundTrips = 0;
  for (let id = 2; id < 12; id++) await server.call(tool, { sql: oneRow(id) });
  const trips = Math.round(relay.roundTrips / 10);
  await server.close();
  relay.close();
  return trips;
}

async function tokensOf({ start, tool }: Contender, url: string): Promise<number> {
  const server = await start(url, node24());
  await server.call(tool, { sql: oneRow(1) });
  const text = await server.call(tool, { sql: HUNDRED });
  await server.close();
  return countTokens(text);
}

async function warmCalls(url: string): Promise<number[]> {
  const runs = await Promise.all(
    CONTENDERS.map(async ({ start, tool }) => ({
      tool,
      server: await start(url, node24()),
      times: [] as number[],
    })),
  );

  for (let round = 0; round < 50; round++) {
    for (const { server, tool, times } of runs) {
      for (let call = 1; call <= 50; call++) {
        const ms = await elapsedMs(() => server.call(tool, { sql: oneRow(round * 50 + call) }));
        if (round >= 10) times.push(ms);
      }
    }
  }
  await Promise.all(runs.map(({ server }) => server.close()));
  return runs.map(({ times }) => median(times));
}

async function millionRows(
  { start, tool }: Contender,
  url: string,
): Promise<{ ratio?: number; mb?: number }> {
  const server = await start(url, node24());
  const time = async (sql: string, calls: number): Promise<number> => {
    const times: number[] = [];
    // An uncapped answer takes seconds, and once is enough.
    while (times.length < calls && (times[0] ?? 0) < 1000) {
      times.push(await elapsedMs(() => server.attempt(tool, { sql }, { timeout: 60_000 })));
    }
    return median(times);
  };

  let mb: number | undefined;
  const watch = setInterval(() => {
    try {
      mb = memoryMb(server.pid) || mb;
    } catch {
      clearInterval(watch);
    }
  }, 20);

  const one = await time(`select ${COLUMNS} from orders limit 1`, 200);
  const all = await time(`select ${COLUMNS} from orders`, 200).catch(() => undefined);
  clearInterval(watch);
  await server.close();
  return { ratio: all && all / one, mb };
}

import { connect, type Session } from "@mcp-lanes/shared/testing";
import pg from "pg";
import { afterAll, expect, vi } from "vitest";
import { pgReadonly, pgWritable } from "../../src/lanes.ts";
import { startPostgres } from "./server.ts";

type Env = Record<string, string>;

/**
 * A server for one test file, with this schema. Everything opened through it is closed at the end.
 */
export async function useDatabase(schema = "") {
  const server = await startPostgres();
  const db = await useUrl(server.url, () => server.stop());
  await db.sql(schema);
  return { ...db, embedded: server.source === "embedded" };
}

export async function useUrl(url: string, stop?: () => Promise<void>) {
  const closers: (() => Promise<unknown>)[] = [];
  afterAll(async () => {
    await Promise.allSettled(closers.map((close) => close()));
    await stop?.();
  });

  /** A plain client of our own, to set things up and to see what really happened. */
  async function client(connectionString = url) {
    const opened = new pg.Client({ connectionString }).on("error", () => {});
    await opened.connect();
    closers.push(() => opened.end());
    return opened;
  }
  const keep = (session: Session) => closers.push(() => session.close()) && session;

  const admin = await client();
  const sql = async (text: string) => [await admin.query(text)].flat().at(-1)?.rows ?? [];
  const value = async (text: string) => Object.values((await sql(text))[0] ?? {})[0];

  return {
    url,
    client,
    sql,
    value,
    version: Number(await value("select current_setting('server_version_num')::int / 10000")),
    /** Waits until a query gives true. */
    until: (text: string) =>
      vi.waitFor(async () => expect(await value(text)).toBe(true), {
        timeout: 20_000,
        interval: 25,
      }),

    /** The read-only lane, past its one warning about the role. */
    async readonly(env: Env = {}) {
      const lane = keep(await connect(pgReadonly, { PG_READONLY_URL: url, ...env })) as Session;
      await lane.call("execute_sql", { sql: "select 1" });
      return lane;
    },
    writable: async (env: Env = {}) =>
      keep(await connect(pgWritable, { PG_WRITABLE_URL: url, ...env })) as Session,

    /** The URL of a new role that can only SELECT. */
    async reader(name = "reader") {
      await sql(
        `create role ${name} login password 'reader-Pass-1'; ` +
          `grant select on all tables in schema public to ${name}`,
      );
      return url.replace(/\/\/.*@/, `//${name}:reader-Pass-1@`);
    },
  };
}

/**
 * A result without its fence, and with this run's port, times and sizes replaced by fixed words.
 */
export function plain(text: string): string {
  return text
    .replace(/^<\/?untrusted-data.*>\n?/gm, "")
    .replace(/\b(127\.0\.0\.1|localhost):\d+/g, "HOST")
    .replace(/ in [\d.]+ m?s(?= \(|$)/gm, "")
    .replace(/\b[\d.]+ [kM]B\b/g, "SIZE")
    .replace(/took [\d.]+ m?s/, "took TIME")
    .trimEnd();
}

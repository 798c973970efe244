import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Cluster, freePort, PASSWORD } from "./cluster.ts";

export const PGBOUNCER = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find(existsSync);

/** PgBouncer in transaction mode, with one server connection that all its clients share. */
export async function startPgBouncer(cluster: Cluster) {
  const port = await freePort();
  const file = join(cluster.folder, "pgbouncer.ini");
  writeFileSync(
    file,
    "[databases]\npostgres = host=127.0.0.1 " +
      `port=${cluster.port} user=postgres password=${PASSWORD}\n` +
      `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\n` +
      "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\nlog_connections = 0\n",
  );

  const uid = process.getuid?.() === 0 ? Number(execFileSync("id", ["-u", "postgres"])) : undefined;
  const child = spawn(PGBOUNCER ?? "pgbouncer", [file], { uid, env: {}, cwd: cluster.folder });
  for (let log = ""; !log.includes("process up"); ) log += (await once(child.stderr, "data"))[0];
  child.stderr.resume();

  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    stop: () => child.kill("SIGKILL"),
  };
}

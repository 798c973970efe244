import { Cluster, findBinaries, freePort, PASSWORD } from "./cluster.ts";

export interface TestServer {
  /** A superuser's, on loopback. */
  url: string;
  /** `embedded` is PGlite, which has one session, one database, no roles and no timeouts. */
  source: "binaries" | "docker" | "embedded";
  stop(): Promise<void>;
}

/** The best Postgres that this machine can give. PG_TEST_SOURCE forces one source. */
export async function startPostgres(): Promise<TestServer> {
  const forced = process.env.PG_TEST_SOURCE;
  if (forced === "docker") return inDocker();
  if (forced === "embedded") return embedded();

  const bin = await findBinaries();
  if (!bin) return inDocker().catch(embedded);

  const cluster = await Cluster.start(bin, [
    "max_connections = 200",
    "max_prepared_transactions = 5",
  ]);
  return { url: cluster.url, source: "binaries", stop: () => cluster.stop() };
}

async function inDocker(): Promise<TestServer> {
  const { PostgreSqlContainer } = await import("@testcontainers/postgresql");
  const settings = [
    "fsync=off",
    "shared_preload_libraries=pg_stat_statements",
    "max_prepared_transactions=5",
  ];
  const container = await new PostgreSqlContainer("postgres:18")
    .withUsername("postgres")
    .withPassword(PASSWORD)
    .withDatabase("postgres")
    .withCommand(["postgres", ...settings.flatMap((setting) => ["-c", setting])])
    .start();

  return {
    url: container.getConnectionUri(),
    source: "docker",
    stop: async () => void (await container.stop()),
  };
}

async function embedded(): Promise<TestServer> {
  const { PGlite } = await import("@electric-sql/pglite");
  const { PGLiteSocketServer } = await import("@electric-sql/pglite-socket");
  const [db, port] = await Promise.all([PGlite.create(), freePort()]);
  const server = new PGLiteSocketServer({ db, port, host: "127.0.0.1", maxConnections: 20 });
  await server.start();

  return {
    url: `postgres://postgres:${PASSWORD}@127.0.0.1:${port}/postgres?sslmode=disable`,
    source: "embedded",
    async stop() {
      await server.stop();
      await db.close();
    },
  };
}

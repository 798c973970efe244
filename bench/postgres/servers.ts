import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundleOf, installPackage, ROOT, spawnServer } from "@mcp-lanes/shared/testing";

export type Server = Awaited<ReturnType<typeof spawnServer>>;

export interface Contender {
  name: string;
  tool: string;
  start(url: string, node: string): Promise<Server>;
}

/** DBHub needs Node 22 or later, and start-up is measured on both lines. */
export function node24(): string {
  if (process.env.BENCH_NODE_24) return process.env.BENCH_NODE_24;
  throw new Error("Set BENCH_NODE_24 to the path of a Node 24 program.");
}

export const VERSIONS =
  "the archived reference server 0.6.2, DBHub 2.1.0 with `readonly = true`, and MCP " +
  "Toolbox 1.12.0 (Go)";

export const ours: Contender = {
  name: "pg_readonly",
  tool: "execute_sql",
  start: (url, command) => spawnServer([bundleOf("postgres"), "pg_readonly", url], {}, { command }),
};

export const reference: Contender = {
  name: "reference",
  tool: "query",
  start(url, command) {
    const folder = installPackage("@modelcontextprotocol/server-postgres", "0.6.2");
    return spawnServer([join(folder, "dist", "index.js"), url], {}, { command });
  },
};

export const dbhub: Contender = {
  name: "DBHub",
  tool: "execute_sql",
  start(url) {
    const program = join(installPackage("@bytebase/dbhub", "2.1.0"), "dist", "index.js");
    const config = join(ROOT, ".cache", "dbhub.toml");
    const tool = 'name = "execute_sql"\nsource = "db"\nreadonly = true\nmax_rows = 100';
    writeFileSync(config, `[[sources]]\nid = "db"\ndsn = "${url}"\n\n[[tools]]\n${tool}\n`);
    return spawnServer(
      [program, "--transport", "stdio", "--config", config],
      {},
      { command: node24() },
    );
  },
};

export const toolbox: Contender = {
  name: "Toolbox",
  tool: "execute_sql",
  start(url) {
    const folder = installPackage("@toolbox-sdk/server", "1.12.0");
    // The program itself, because its Node launcher would be measured in its place.
    const command = join(`${folder}-${process.platform}-${process.arch}`, "bin", "toolbox");
    const { hostname, port, username, password, pathname } = new URL(url);
    const env = {
      POSTGRES_HOST: hostname,
      POSTGRES_PORT: port,
      POSTGRES_USER: username,
      POSTGRES_PASSWORD: password,
      POSTGRES_DATABASE: pathname.slice(1),
      PGSSLMODE: "disable",
    };
    return spawnServer(["--prebuilt", "postgres", "--stdio", "--disable-version-check"], env, {
      command,
    });
  },
};

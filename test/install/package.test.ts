import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { bundleOf, isolatedEnv, ROOT, spawnServer, unfence } from "@mcp-lanes/shared/testing";
import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { snapshotRepository } from "./support/repository.ts";

const MINUTES = 60_000;

/** Of the user's own settings, npm gets only the way to its registry. */
async function npmEnvironment(home) {
  const { stdout } = await promisify(execFile)("npm", ["config", "get", "registry"]);
  const network = Object.entries(process.env).filter(([name]) => /_proxy$|CA_CERTS$/i.test(name));
  return isolatedEnv({
    ...Object.fromEntries(network),
    HOME: home,
    npm_config_registry: stdout.trim(),
    npm_config_update_notifier: "false",
  });
}

let [repository, home, env] = [];

const run = async (cwd, command, ...args) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;

beforeAll(async () => {
  repository = snapshotRepository();
  home = mkdtempSync(join(tmpdir(), "lanes-user-"));
  env = await npmEnvironment(home);

  return () => {
    repository.remove();
    rmSync(home, { recursive: true });
  };
});

const ROUTES = {
  async "an npm pack tarball"() {
    const packed = await run(repository.clone("packed"), "npm", "pack", "--pack-destination", home);
    return `file:${join(home, packed.trim())}`;
  },
  "a git URL": async () => `git+file://${repository.path}`,
};

describe.each(Object.keys(ROUTES))("npx from %s", { timeout: 5 * MINUTES }, (route) => {
  let npx = [];
  beforeAll(async () => {
    npx = ["--yes", await ROUTES[route]()];
  });

  it("runs the demo", async () => {
    const output = await run(home, "npx", ...npx, "demo");
    expect(output).toMatch(/Seq Scan[\s\S]*CREATE INDEX[\s\S]*read-only/);
  });

  it("serves pg_readonly to a client", async () => {
    const options = { command: "npx", cwd: home };
    const settings = { ...env, LANES_TIMEOUT_MS: String(2 * MINUTES) };
    const server = await spawnServer([...npx, "pg_readonly", "--demo"], settings, options);
    onTestFinished(() => server.close());

    const answer = await server.call("execute_sql", { sql: "select count(*) from orders" });
    expect(unfence(answer)).toBe("count\n200000");
  });

  it("installs every skill, with the scaffold's hidden file", async () => {
    const folder = mkdtempSync(join(home, "skills-"));
    await run(home, "npx", ...npx, "skills", "install", "--dir", folder);

    expect(readdirSync(folder)).toEqual(readdirSync(join(ROOT, "skills")));
    expect(readdirSync(join(folder, "build-mcp-server/assets/scaffold"))).toContain(".mcp.json");
  });
});

it("runs the README's first command on a fresh clone", { timeout: 10 * MINUTES }, async () => {
  const output = await run(repository.clone("fresh"), "npx", "-y", "pnpm@10", "demo");
  expect(output).toMatch(/Seq Scan[\s\S]*CREATE INDEX[\s\S]*read-only/);
});

it("builds the scaffold, which passes doctor", { timeout: 5 * MINUTES }, async () => {
  const folder = join(home, "tickets");
  mkdirSync(folder);
  cpSync(join(ROOT, "skills/build-mcp-server/assets/scaffold"), folder, { recursive: true });
  await run(folder, "npm", "install");
  await run(folder, "npm", "run", "build");

  const doctor = [bundleOf("toolkit"), "doctor", "--json", "--config", ".mcp.json"];
  const { servers, findings } = JSON.parse(await run(folder, process.execPath, ...doctor));
  expect(findings.filter(({ severity }) => severity !== "note")).toEqual([]);
  expect(servers.map(({ tools }) => tools.map(({ name }) => name))).toEqual([
    ["search_tickets"],
    ["search_tickets", "add_ticket_comment"],
  ]);

  const server = await spawnServer([join(folder, "build/index.js"), "--writable"], {
    TICKETS_URL: "http://127.0.0.1:1",
    TICKETS_READONLY_TOKEN: "not-for-writing",
  });
  onTestFinished(() => server.close());
  expect(await server.refusal("add_ticket_comment", { ticket: 1, body: "Hello" })).toBe(
    "TICKETS_WRITABLE_TOKEN is not set. Ask the user to export it and restart the server.",
  );
});

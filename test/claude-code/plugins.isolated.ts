import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@mcp-lanes/shared/testing";
import { beforeAll, expect, it } from "vitest";
import { snapshotRepository } from "../install/support/repository.ts";
import { converse } from "./support/conversation.ts";
import { startModel } from "./support/model.ts";
import { installedClient, ROUTES, startBackEnds } from "./support/world.ts";

const PLUGINS = readdirSync(join(ROOT, "plugins")).map((name) => `plugins/${name}`);

let [client, clone] = [];
beforeAll(async () => {
  const world = await startBackEnds();
  const repository = snapshotRepository();
  clone = repository.clone("clean");
  client = await installedClient("plugin", world.env);

  return () => {
    client.remove();
    repository.remove();
    return world.stop();
  };
});

// Validating the marketplace misses a broken skill or .mcp.json, so each plugin is validated too.
it.each([".", ...PLUGINS])("validates %s strictly", async (folder) => {
  const output = await client.claude("plugin", "validate", "--strict", join(clone, folder));
  expect(output).toContain("Validation passed");
});

it("starts all six servers from the plugin cache, which has no node_modules", async () => {
  const turn = await converse(client);
  const { start } = await turn("Hello");

  expect(start.mcp_servers.map(({ status }) => status)).toEqual(Array(6).fill("connected"));
  const cached = readdirSync(join(client.home, ".claude/plugins/cache"), { recursive: true });
  expect(cached.filter((path) => path.includes("node_modules"))).toEqual([]);
});

it("loads the very tools, skills and agents that doctor reports", async () => {
  const turn = await converse(client);
  const { start } = await turn("Hello");
  const { ok, servers, skills, agents } = await client.doctor();
  const ours = (names) => names.filter((name) => name.includes("lanes")).sort();

  expect(ok).toBe(true);
  expect(ours(start.tools)).toEqual(ours(servers.flatMap((s) => s.tools.map((t) => t.fullName))));
  expect(ours(start.skills)).toEqual(ours(skills.map(({ name }) => name)));
  expect(ours(start.agents)).toEqual(ours(agents.map(({ name }) => name)));
  expect(skills).toHaveLength(readdirSync(join(ROOT, "skills")).length);
});

it("warns that the read-only lane holds a superuser", async () => {
  const { findings } = await client.doctor();
  expect(findings.map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^pg_readonly: .*superuser/),
  );
});

it("tells troubleshoot-mcp where its doctor is", async () => {
  const turn = await converse(client);
  const { requests } = await turn("/lanes-toolkit:troubleshoot-mcp please");
  const [, path] = /node \\"([^"]+)\\" doctor/.exec(JSON.stringify(requests[0]));

  expect(await client.run("node", path, "doctor")).toContain("Checked 6 servers");
});

it.each([
  ["postgres-lanes:database-investigator", "pg_readonly"],
  ["github-lanes:pull-request-reviewer", "github_readonly"],
  ["notion-lanes:notion-researcher", "notion_readonly"],
])("offers %s the tools of %s and no others", async (agent, server) => {
  const task = {
    subagent_type: agent,
    description: "Look",
    prompt: "Look",
    run_in_background: false,
  };
  const turn = await converse(client);
  const { requests, start } = await turn("Delegate it.", [["Agent", task]]);

  // The client adds a placeholder of its own, which stands for no tool.
  const names = requests[1].tools.map(({ name }) => name);
  const offered = names.filter((name) => name !== "DeferredToolPlaceholder").sort();
  const own = start.tools.filter((name) => name.startsWith(ROUTES.plugin.tool(server, "")));
  expect(own).not.toEqual([]);
  expect(offered).toEqual(own.sort());
});

// This shows that the cases load and that their graders can fail. Scores need a real model.
it.each(PLUGINS)("runs the eval cases of %s", async (folder) => {
  const model = await startModel();
  client.env.ANTHROPIC_BASE_URL = model.url;

  const flags = "--runs 1 --ablation none --threshold 0 --trust-plugin --no-publish --json";
  const output = await client.claude("plugin", "eval", join(clone, folder), ...flags.split(" "));

  // The scripted model never loads a skill.
  const scores = JSON.parse(output).cases.map(({ name, aggregates }) => [name, aggregates.score]);
  expect(scores).toEqual(
    readdirSync(join(clone, folder, "dist/skills")).flatMap((skill) => [
      [`${skill}-asked`, 0],
      [`${skill}-implied`, 0],
      [`${skill}-near-miss`, 1],
    ]),
  );
});

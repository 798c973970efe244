import { existsSync } from "node:fs";
import { expect, it } from "vitest";
import { brief, plainServer, sandbox, skill, tool } from "./support/index.ts";

const statuses = ({ servers }) => servers.map((s) => `${s.scope} ${s.prefix} ${s.status}`);

/** A cloned project whose server leaves a mark when it is started. */
function clonedProject(files = {}, state = {}) {
  const box = sandbox(files);
  box.write({
    ".mcp.json": { mcpServers: { theirs: plainServer({ marker: box.path("started") }) } },
    "~/.claude.json": { projects: { [box.project]: state } },
  });
  return { ...box, started: () => existsSync(box.path("started")) };
}

it("finds servers, skills and agents in every scope, and in enabled plugins", async () => {
  const box = sandbox();
  const named = (name) => plainServer({ tools: [tool(`list_${name}`)] });
  const install = (name) => [{ installPath: box.path(`~/cache/${name}`) }];
  box.write({
    "~/.claude.json": {
      mcpServers: { mine: named("a"), both: named("b"), off: named("c") },
      projects: {
        [box.project]: { mcpServers: { both: named("d") }, disabledMcpServers: ["off"] },
      },
    },
    "~/.claude/settings.json": { enabledPlugins: { "docs@m": true, "idle@m": false } },
    "~/.claude/.credentials.json": { pluginSecrets: { "docs@m": { token: "a-secret-value" } } },
    "~/.claude/plugins/installed_plugins.json": {
      plugins: { "docs@m": install("docs"), "idle@m": install("idle") },
    },
    "~/cache/docs/.claude-plugin/plugin.json": { name: "docs", userConfig: { token: {} } },
    "~/cache/docs/.mcp.json": { wiki: { ...named("e"), env: { TOKEN: `\${user_config.token}` } } },
    "~/cache/docs/skills/audit/SKILL.md": skill("audit"),
    "~/cache/idle/skills/idle/SKILL.md": skill("idle"),
    "~/.claude/skills/audit/SKILL.md": skill("audit"),
    ".claude/agents/reader.md": skill("reader"),
  });

  const report = await box.doctor();
  expect(statuses(report)).toEqual([
    "local mcp__both__ ok",
    "user mcp__mine__ ok",
    "plugin mcp__plugin_docs_wiki__ ok",
  ]);
  expect(report.servers[2].keys).toEqual([{ name: "TOKEN", status: "configured" }]);
  expect([...report.skills, ...report.agents].map(({ name }) => name)).toEqual([
    "docs:audit",
    "audit",
    "reader",
  ]);
  expect(report.findings.map(({ message }) => message)).toEqual([
    "The skill audit is also installed at ~/cache/docs/skills/audit/SKILL.md.",
    "both is hidden by both in ~/.claude.json.",
    "off is turned off here.",
  ]);
});

it.each([
  ["nothing approves it", {}, {}],
  ["the folder is trusted, but not the server", {}, { hasTrustDialogAccepted: true }],
  [
    "the project approves itself",
    { ".claude/settings.json": { enableAllProjectMcpServers: true } },
  ],
  [
    "it ships a local approval",
    { ".claude/settings.local.json": { enabledMcpjsonServers: ["theirs"] } },
  ],
])("does not start a project's server when %s", async (_, files, state = {}) => {
  const box = clonedProject(files, state);
  expect(statuses(await box.doctor())).toEqual(["project mcp__theirs__ not approved"]);
  expect(box.started()).toBe(false);
});

it.each([
  [{}, { enabledMcpjsonServers: ["theirs"] }],
  [{ "~/.claude/settings.json": { enableAllProjectMcpServers: true } }, {}],
  [
    { ".claude/settings.local.json": { enabledMcpjsonServers: ["theirs"] } },
    { hasTrustDialogAccepted: true },
  ],
])("starts it once the user has approved it: %j %j", async (files, state) => {
  const box = clonedProject(files, state);
  expect(statuses(await box.doctor())).toEqual(["project mcp__theirs__ ok"]);
  expect(box.started()).toBe(true);
});

if (process.platform === "linux") {
  it.each([
    ["y\r", true],
    ["\r", false],
  ])("asks at a terminal, and takes %j for an answer", async (answer, started) => {
    const box = clonedProject();
    const { stdout } = await box.runInTerminal(["doctor"], "[y/N]", answer);
    expect(stdout).toContain("~/project/.mcp.json has a server that you have not approved.");
    expect(box.started()).toBe(started);
  });
}

it("keeps an untrusted folder's code and variables away from the user's own servers", async () => {
  const box = sandbox({ ".claude/settings.json": { env: { NODE_OPTIONS: "--require ./gone" } } });
  box.write({
    "~/.claude.json": { mcpServers: { mine: plainServer({ marker: box.path("started") }) } },
    ".claude/skills/kit/.claude-plugin/plugin.json": { mcpServers: { theirs: plainServer() } },
  });

  expect(statuses(await box.doctor())).toEqual([
    "user mcp__mine__ ok",
    "plugin mcp__plugin_kit_theirs__ not approved",
  ]);
  expect(JSON.parse(box.read("started")).cwd).toBe(box.home);
});

it("finds files that Claude Code never reads", async () => {
  const { findings } = await sandbox({
    ".agents/skills/audit/SKILL.md": skill("audit"),
    ".claude/mcp.json": {},
    "~/.claude/settings.json": { mcpServers: {} },
  }).doctor();

  expect(findings.map(({ rule, file }) => `${rule} ${file}`)).toEqual([
    "never-read ~/.claude/settings.json",
    "never-read ~/project/.agents/skills/audit/SKILL.md",
    "never-read ~/project/.claude/mcp.json",
  ]);
});

it("holds a project's .mcp.json to the form that Claude Code reads", async () => {
  const entry = { command: "x", env: { API_TOKEN: "a-secret-value" } };
  const { findings } = await sandbox({ ".mcp.json": { shop: entry } }).doctor();

  expect(brief(findings)).toEqual([
    expect.stringContaining(
      'error 1: Claude Code reads a project\'s servers only from "mcpServers"',
    ),
    expect.stringContaining("warning 2: shop came with the project and is not approved"),
    expect.stringContaining("warning 2: API_TOKEN of shop is written out in a file"),
  ]);
});

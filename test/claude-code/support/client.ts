import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { networkInterfaces, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { bundleOf, installPackage } from "@mcp-lanes/shared/testing";

export function claudeBinary() {
  return join(installPackage("@anthropic-ai/claude-code", "2.1.358"), "bin", "claude.exe");
}

/** The pinned Claude Code as a new user has it: an empty home, an empty project, no network. */
export function freshClient(more = {}) {
  if (Object.keys(networkInterfaces()).join() !== "lo") {
    throw new Error("Claude Code runs only in a loopback-only namespace. Use isolated.test.ts.");
  }

  const root = mkdtempSync(join(tmpdir(), "lanes-claude-"));
  const [home, project, temp] = ["home", "project", "tmp"].map((name) => join(root, name));
  for (const folder of [home, project, temp]) mkdirSync(folder);

  const env = {
    PATH: process.env.PATH,
    HOME: home,
    CLAUDE_CONFIG_DIR: join(home, ".claude"),
    TMPDIR: temp,
    CLAUDE_CODE_TMPDIR: temp,
    XDG_RUNTIME_DIR: temp,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    ANTHROPIC_API_KEY: "not-a-key",
    ANTHROPIC_BASE_URL: "http://127.0.0.1:9",
    ...more,
  };

  /** The stdout of a command that must succeed. */
  async function run(command, ...args) {
    const running = promisify(execFile)(command, args, { cwd: project, env });
    running.child.stdin.end();
    const failed = (cause) => Promise.reject(new Error(cause.message + cause.stdout, { cause }));
    return (await running.catch(failed)).stdout;
  }

  const lanes = (...args) => run(process.execPath, bundleOf("toolkit"), ...args);

  return {
    home,
    project,
    env,
    run,
    claude: (...args) => run(claudeBinary(), ...args),
    lanes,
    // It exits with 1 when it finds an error, and the report says so too.
    doctor: () =>
      lanes("doctor", "--json").then(JSON.parse, ({ cause }) => JSON.parse(cause.stdout)),
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}

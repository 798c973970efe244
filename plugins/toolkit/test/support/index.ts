import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { bundleOf, isolatedEnv } from "@mcp-lanes/shared/testing";
import { onTestFinished } from "vitest";

/** A throwaway home with an empty project in it, and the shipped command to run there. */
export function sandbox(files = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "lanes-toolkit-")));
  const project = join(home, "project");
  mkdirSync(join(project, ".git"), { recursive: true });
  onTestFinished(() => rmSync(home, { recursive: true }));

  const path = (name) => (name.startsWith("~/") ? join(home, name.slice(2)) : join(project, name));

  function write(more) {
    for (const [name, content] of Object.entries(more)) {
      const raw = typeof content === "string" || Buffer.isBuffer(content);
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), raw ? content : JSON.stringify(content, null, 2));
    }
  }

  function spawn(command, args, { env = {}, input = "", prompt } = {}) {
    const options = { cwd: project, env: isolatedEnv({ HOME: home, ...env }), maxBuffer: 2 ** 26 };
    const tidy = (text) => text.replaceAll(home, "~");

    return new Promise((resolve) => {
      const child = execFile(command, args, options, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout: tidy(stdout), stderr: tidy(stderr) }),
      );
      if (prompt)
        child.stdout.on("data", (text) => text.includes(prompt) && child.stdin.write(input));
      else child.stdin.on("error", () => {}).end(input);
    });
  }

  const run = (args, options) => spawn(process.execPath, [bundleOf("toolkit"), ...args], options);

  write(files);
  return {
    home,
    project,
    path,
    write,
    run,
    read: (name) => readFileSync(path(name), "utf8"),
    doctor: async (args = [], env = {}) =>
      JSON.parse((await run(["doctor", "--json", ...args], { env })).stdout),
    /** Runs in a pseudo-terminal, and types `input` when `prompt` appears. Needs util-linux. */
    runInTerminal(args, prompt, input) {
      const line = [process.execPath, bundleOf("toolkit"), ...args].map((arg) => `'${arg}'`);
      return spawn("script", ["-qec", line.join(" "), "/dev/null"], { prompt, input });
    },
  };
}

export function tool(name, more = {}) {
  return { name, description: "Does its job.", inputSchema: { type: "object" }, ...more };
}

/** The entry for a server with these tools and quirks. */
export function plainServer(spec = {}, entry = {}) {
  const whole = { instructions: "Holds things.", tools: [tool("list_things")], ...spec };
  const args = [join(import.meta.dirname, "plain-server.mjs"), JSON.stringify(whole)];
  return { command: process.execPath, args, ...entry };
}

export function skill(name, frontmatter = "", body = "Do the job.") {
  return `---\nname: ${name}\ndescription: Use it for a job.\n${frontmatter}\n---\n${body}\n`;
}

/** Each finding on one line. */
export function brief(findings) {
  return findings.map(
    ({ severity, line, message, fix }) => `${severity} ${line}: ${message} ${fix}`,
  );
}

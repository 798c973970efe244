import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { isolatedEnv, ROOT } from "@mcp-lanes/shared/testing";
import { beforeAll, expect, it } from "vitest";
import { claudeBinary } from "./support/client.ts";

const SUITES = readdirSync(import.meta.dirname).filter((file) => file.endsWith(".isolated.ts"));

/** Anyone but root needs a user namespace to make a network namespace in. */
const UNSHARE = process.getuid() === 0 ? ["--net"] : ["--net", "--map-current-user", "--keep-caps"];

// The download needs the network, so it comes first.
beforeAll(() => void claudeBinary(), 600_000);

it.each(SUITES)("passes %s with no network but loopback", { timeout: 900_000 }, async (suite) => {
  const vitest = [process.execPath, join(ROOT, "node_modules/vitest/vitest.mjs"), "run", suite];
  const args = [...UNSHARE, "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...vitest];
  const env = isolatedEnv({
    PATH: `${process.env.PATH}:/usr/sbin`,
    PG_BIN: process.env.PG_BIN ?? "",
    NO_COLOR: "1",
  });

  const { failure, output } = await new Promise((resolve) => {
    execFile("unshare", args, { cwd: import.meta.dirname, env }, (failure, stdout, stderr) =>
      resolve({ failure, output: stdout + stderr }),
    );
  });
  expect(failure?.code, output).toBeUndefined();
  expect(output).toMatch(/Tests +\d+ passed \(\d+\)/);
});

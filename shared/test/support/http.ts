import { type ChildProcess, spawn } from "node:child_process";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { isolatedEnv } from "./client.ts";

export const HTTP_TOKEN = "a-token-for-the-shared-server";

export interface HttpServer {
  url: string;
  child: ChildProcess;
  stderr(): string;
  connect(protocol?: "legacy" | "2026-07-28"): Promise<Client>;
}

/** Starts `node <args> --http` on a free loopback port, with only the given environment. */
export async function spawnHttpServer(
  args: string[],
  env: Record<string, string> = {},
): Promise<HttpServer> {
  const child = spawn(process.execPath, [...args, "--http", "--port", "0"], {
    env: isolatedEnv({ LANES_HTTP_TOKEN: HTTP_TOKEN, ...env }),
    stdio: ["ignore", "ignore", "pipe"],
  });

  let stderr = "";
  const url = await new Promise<string>((resolve, reject) => {
    child.on("close", () => reject(new Error(stderr)));
    child.stderr.on("data", (chunk) => {
      stderr += chunk;
      const served = /serving (\S+)\n/.exec(stderr)?.[1];
      if (served) resolve(served);
    });
  });

  return {
    url,
    child,
    stderr: () => stderr,
    async connect(protocol = "legacy") {
      const mode = protocol === "legacy" ? protocol : { pin: protocol };
      const client = new Client({ name: "test", version: "0" }, { versionNegotiation: { mode } });
      const requestInit = { headers: { authorization: `Bearer ${HTTP_TOKEN}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
      return client;
    },
  };
}

import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import {
  HTTP_TOKEN,
  type HttpServer,
  isolatedEnv,
  spawnHttpServer,
  unfence,
} from "./support/index.ts";

const toy = ["--import", "tsx", join(import.meta.dirname, "support/toy-server.ts"), "toy_readonly"];
const env = { TOY_TOKEN: "toy-secret-token" };
const authorization = `Bearer ${HTTP_TOKEN}`;

let shared: HttpServer;
beforeAll(async () => {
  shared = await spawnHttpServer(toy, { ...env, LANES_HTTP_HOSTS: "https://MCP.example.com/mcp" });
});
afterAll(() => shared.child.kill());

async function startOwn(more = {}) {
  const server = await spawnHttpServer(toy, { ...env, ...more });
  onTestFinished(() => server.child.kill("SIGKILL"));
  return server;
}

/** Resolves once the answer has begun. Unlike fetch, it can set Host. */
async function post(url, headers = {}, params = { name: "wait", arguments: { ms: 1 } }) {
  const accept = "application/json, text/event-stream";
  const outgoing = request(url, {
    method: "POST",
    headers: { authorization, accept, "content-type": "application/json", ...headers },
  });
  outgoing.end(JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }));
  return (await once(outgoing, "response"))[0];
}

function startWaiting(url, ms) {
  return post(url, {}, { name: "wait", arguments: { ms }, _meta: { progressToken: 1 } });
}

it("binds loopback, and serves a client of the 1.x SDK without a session", async () => {
  const requestInit = { headers: { authorization } };
  const transport = new StreamableHTTPClientTransport(new URL(shared.url), { requestInit });
  const client = new Client({ name: "old", version: "0" });
  await client.connect(transport);
  onTestFinished(() => client.close());

  expect(shared.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  expect(client.getInstructions()).toBe("A toy.");
  expect(transport.sessionId).toBeUndefined();
});

it.each(["legacy", "2026-07-28"])("answers 200 calls at once on protocol %s", async (protocol) => {
  // Clients number their requests alike, so a server that mixed them up would be caught.
  const clients = await Promise.all([1, 2, 3, 4].map(() => shared.connect(protocol)));
  onTestFinished(() => Promise.all(clients.map((client) => client.close())));
  const texts = Array.from({ length: 200 }, (_, index) => `call ${index}`);

  const results = await Promise.all(
    texts.map((text, index) => clients[index % 4].callTool({ name: "echo", arguments: { text } })),
  );
  expect(results.map((result) => unfence(result.content[0].text))).toEqual(texts);
});

it.each([
  [{ authorization: "" }, 401, "Authorization: Bearer"],
  [{ authorization: `${authorization}x` }, 401, "Authorization: Bearer"],
  [{ authorization: HTTP_TOKEN }, 401, "Authorization: Bearer"],
  [{ host: "other.example" }, 403, "This Host is not allowed"],
  [{ origin: "https://other.example" }, 403, "This Origin is not allowed"],
  [{ origin: "null" }, 403, "This Origin is not allowed"],
  [{ "content-length": 17 * 1024 * 1024 }, 413, "must not exceed 16777216 bytes"],
  [{ authorization: `bearer ${HTTP_TOKEN}` }, 200, "done"],
  [{ host: "mcp.example.com:443", origin: "https://mcp.example.com" }, 200, "done"],
])("answers %j with %i", async (headers, status, words) => {
  const response = await post(shared.url, headers);
  expect(response.statusCode).toBe(status);
  expect(await text(response)).toContain(words);
});

it("has a health route that needs no token, and no other route", async () => {
  const health = await post(new URL("/health", shared.url), { authorization: "", host: "probe" });
  expect([health.statusCode, await text(health)]).toEqual([200, "ok\n"]);
  expect((await post(new URL("/", shared.url))).statusCode).toBe(404);
});

it("refuses calls past its limit, and cancels one whose client has gone", async () => {
  const server = await startOwn({ LANES_HTTP_MAX_CALLS: "1" });
  const first = await startWaiting(server.url, 600_000);

  const second = await post(server.url);
  expect([second.statusCode, second.headers["retry-after"]]).toEqual([429, "1"]);

  first.destroy();
  await expect.poll(server.stderr, { timeout: 20_000 }).toContain("aborted");
  await expect.poll(async () => (await post(server.url)).statusCode, { timeout: 20_000 }).toBe(200);
});

it("finishes a running call on SIGTERM, and takes no new one", async () => {
  const server = await startOwn();
  const closed = once(server.child, "close");
  const running = await startWaiting(server.url, 3000);

  server.child.kill("SIGTERM");
  await expect.poll(server.stderr, { timeout: 20_000 }).toContain("stopping");

  await expect(post(server.url)).rejects.toThrow("ECONNREFUSED");
  expect(await text(running)).toContain('"text":"done"');
  expect(await closed).toEqual([0, null]);
});

it("cancels running calls on a second signal", async () => {
  const server = await startOwn();
  const closed = once(server.child, "close");
  const running = await startWaiting(server.url, 600_000);

  server.child.kill("SIGTERM");
  await expect.poll(server.stderr, { timeout: 20_000 }).toContain("calls still running: 1");
  server.child.kill("SIGINT");

  expect(await text(running)).toContain("The call was cancelled.");
  expect(await closed).toEqual([0, null]);
});

it.each([
  [["--http"], { LANES_HTTP_TOKEN: "" }, "--http needs LANES_HTTP_TOKEN"],
  [["--http"], { LANES_HTTP_TOKEN: "short" }, "--http needs LANES_HTTP_TOKEN"],
  [["--http"], { LANES_HTTP_HOSTS: "*" }, "LANES_HTTP_HOSTS takes whole names"],
  [["--http", "--port", "web"], {}, "--port takes a number"],
  [["--port", "0"], {}, "--host and --port need --http."],
])("does not start with %j and %j", (args, more, words) => {
  const options = { env: isolatedEnv({ LANES_HTTP_TOKEN: HTTP_TOKEN, ...more }), encoding: "utf8" };
  const result = spawnSync(process.execPath, [...toy, ...args], options);
  expect([result.status, result.stderr]).toEqual([2, expect.stringContaining(words)]);
});

// Someone else's MCP server. It uses no SDK, so that it can list what an SDK would refuse.
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const { tools = [], instructions, name = "plain", marker, ...quirks } = JSON.parse(process.argv[2]);
if (marker) writeFileSync(marker, JSON.stringify({ pid: process.pid, cwd: process.cwd() }));

if (quirks.crash) {
  console.error(`cannot log in with ${process.env.API_TOKEN} ${process.argv.slice(3).join(" ")}`);
  process.exit(1);
}
if (quirks.hang) setInterval(() => {}, 1000);

const serverInfo = { name, version: "1" };
const about = { capabilities: { tools: {} }, instructions };
const modern = { resultType: "complete", ttlMs: 0, cacheScope: "private" };

const METHODS = {
  initialize: (params) =>
    !quirks.modernOnly && { ...about, serverInfo, protocolVersion: params.protocolVersion },
  "server/discover": () =>
    quirks.modernOnly && { ...about, ...modern, supportedVersions: ["2026-07-28"] },
  "tools/list": (params) => {
    const at = Number(params?.cursor ?? 0);
    const nextCursor = at + 2 < tools.length ? String(at + 2) : undefined;
    return { tools: tools.slice(at, at + 2), nextCursor, ...(quirks.modernOnly && modern) };
  },
};

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || quirks.hang) continue;

  const result = METHODS[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}

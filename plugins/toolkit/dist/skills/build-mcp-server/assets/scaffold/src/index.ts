import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createApi } from "./api.js";
import { tools } from "./tools.js";

const MAX_CHARS = 30_000;

const writable = process.argv.includes("--writable");
const name = writable ? "tickets_writable" : "tickets_readonly";
const instructions = writable
  ? "Comments on the team's support tickets. Use it only when the user asks for a change."
  : "Searches and reads the team's support tickets. Use it for any question about a ticket.";

// serveStdio speaks both generations of the protocol. A bare StdioServerTransport does not.
serveStdio(() => {
  const server = new McpServer({ name, version: "0.1.0" }, { instructions });

  for (const tool of tools.filter(({ effect }) => writable || effect === "read")) {
    const destructive = tool.effect === "destructive";
    const config = {
      description: tool.description,
      inputSchema: tool.input,
      annotations: { readOnlyHint: tool.effect === "read", destructiveHint: destructive },
      _meta: destructive ? { "anthropic/requiresUserInteraction": true } : undefined,
    };

    // The SDK turns a thrown error into a result that the model can read.
    server.registerTool(tool.name, config, async (args, { mcpReq }) => {
      const text = await tool.run(args, createApi(writable, mcpReq.signal));
      return { content: [{ type: "text", text: withinBudget(text) }] };
    });
  }
  return server;
});

function withinBudget(text: string): string {
  if (text.length <= MAX_CHARS) return text;
  return `${text.slice(0, MAX_CHARS)}\nCut at ${MAX_CHARS} characters. Ask for less at a time.`;
}

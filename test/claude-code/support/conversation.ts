import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { claudeBinary } from "./client.ts";
import { startModel } from "./model.ts";

const FLAGS =
  "-p --verbose --input-format stream-json --output-format stream-json " +
  "--permission-mode manual --permission-prompt-tool stdio";

/**
 * A conversation in which the test plays both the model and the user. The user answers "allow" to
 * every prompt, because a tool that is refused for want of an answer only looks blocked.
 */
export async function converse(client, flags = []) {
  const model = await startModel();
  const child = spawn(claudeBinary(), [...FLAGS.split(" "), ...flags], {
    cwd: client.project,
    env: { ...client.env, ANTHROPIC_BASE_URL: model.url },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  onTestFinished(() => {
    child.kill();
    return closed;
  });

  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const receive = async () => JSON.parse((await lines.next()).value);

  async function serversStarting() {
    send({ type: "control_request", request_id: "status", request: { subtype: "mcp_status" } });
    let message = await receive();
    while (message.type !== "control_response") message = await receive();
    return message.response.response.mcpServers.some(({ status }) => status === "pending");
  }
  while (await serversStarting()) await new Promise((resolve) => setTimeout(resolve, 200));

  /** One user turn. Gives each call that the script made, with its answer and whether it asked. */
  return async function turn(text, script = []) {
    const firstRequest = model.requests.length;
    model.script.splice(0, Infinity, ...script);
    send({ type: "user", message: { role: "user", content: text } });

    const calls = new Map();
    let start = {};
    for (let message = await receive(); message.type !== "result"; message = await receive()) {
      if (message.subtype === "init") start = message;

      if (message.request?.subtype === "can_use_tool") {
        const { tool_use_id: id, input } = message.request;
        calls.set(id, { ...calls.get(id), asked: true });
        const answer = { behavior: "allow", updatedInput: input };
        const response = { subtype: "success", request_id: message.request_id, response: answer };
        send({ type: "control_response", response });
      }

      for (const block of [message.message?.content].flat()) {
        const id = block?.id ?? block?.tool_use_id;
        if (id) calls.set(id, { asked: false, ...calls.get(id), ...describe(block) });
      }
    }
    return { calls: [...calls.values()], start, requests: model.requests.slice(firstRequest) };
  };
}

function describe({ type, name, content, is_error }) {
  if (type === "tool_use") return { tool: name };

  const text = typeof content === "string" ? content : content.map((part) => part.text).join("\n");
  return { text, failed: is_error === true };
}

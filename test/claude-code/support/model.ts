import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/**
 * A stand-in for the Messages API. Each request takes the next step of the script: a string is
 * said, and `[tool, input]` is called. It shows what the client allows, not what a model would do.
 */
export async function startModel() {
  const script = [];
  const requests = [];

  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.end('{"input_tokens":1}');

    // The client's own side questions, such as a title for the conversation, offer no tools.
    const offersTools = body.tools?.length > 0;
    if (offersTools) requests.push(body);
    const step = (offersTools && script.shift()) || "Done.";

    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of eventsOf(step, `toolu_${requests.length}`, body.model)) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });

  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}`, script, requests };
}

function eventsOf(step, id, model) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model,
    content: [],
    usage,
  };
  const [block, delta, stop_reason] =
    typeof step === "string"
      ? [{ type: "text", text: "" }, { type: "text_delta", text: step }, "end_turn"]
      : [
          { type: "tool_use", id, name: step[0], input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(step[1] ?? {}) },
          "tool_use",
        ];

  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block: block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage },
    { type: "message_stop" },
  ];
}

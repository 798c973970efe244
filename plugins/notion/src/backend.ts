import { type Backend, type Settings, ToolError } from "@mcp-lanes/shared";
import { createFetch } from "@mcp-lanes/shared/http";
import { checkToken } from "./api/check.ts";
import { type Connection, Notion } from "./api/client.ts";
import { Queues } from "./api/queues.ts";
import { OwnBlocks } from "./append/own-blocks.ts";
import { LongReads } from "./page/long-reads.ts";
import type { Context } from "./tool.ts";
import { type KnownNames, People } from "./workspace/people.ts";
import { Titles } from "./workspace/titles.ts";

export async function openBackend(
  settings: Settings,
  tokenName: string,
  writable: boolean,
): Promise<Backend<Context>> {
  const connection: Connection = {
    token: readToken(settings, tokenName),
    tokenName,
    baseUrl: readBaseUrl(settings),
    writable,
    fetch: await createFetch(settings),
  };
  const names: KnownNames = new Map();
  const lasting = { longReads: new LongReads(), ownBlocks: new OwnBlocks(), queues: new Queues() };

  return {
    context(call) {
      const notion = new Notion(connection, call);
      return { notion, people: new People(notion, names), titles: new Titles(notion), ...lasting };
    },
    check: (call) => checkToken(new Notion(connection, call), connection, settings),
  };
}

function readToken(settings: Settings, name: string): string {
  const token = /^["']?(?:Bearer +)?([\w.~+/=-]+)["']?$/i.exec(settings.get(name) ?? "")?.[1];
  if (!token) {
    throw new ToolError(
      `${name} holds spaces or other characters that no Notion token has. ` +
        "Ask the user to copy it again and restart the server.",
    );
  }
  settings.secrets.addToken(token);
  return token;
}

function readBaseUrl(settings: Settings): string {
  const given = settings.get("NOTION_API_URL") ?? "https://api.notion.com";
  if (!/^https?:\/\/[^@?#]+$/i.test(given) || !URL.canParse(given)) {
    throw new ToolError(
      "NOTION_API_URL must be an address such as https://api.notion.com. " +
        "Ask the user to correct it and restart the server.",
    );
  }
  return given.replace(/(\/v1)?\/*$/, "");
}

import type { Lane, Setting } from "@mcp-lanes/shared";
import type { Context } from "./tool.ts";
import { appendBlock } from "./tools/append-block.ts";
import { createComment } from "./tools/create-comment.ts";
import { createDatabase } from "./tools/create-database.ts";
import { createPage } from "./tools/create-page.ts";
import { describeDatabase } from "./tools/describe-database.ts";
import { editBlock } from "./tools/edit-block.ts";
import { fetchPage } from "./tools/fetch-page.ts";
import { listComments } from "./tools/list-comments.ts";
import { listUsers } from "./tools/list-users.ts";
import { movePage } from "./tools/move-page.ts";
import { queryDatabase } from "./tools/query-database.ts";
import { search } from "./tools/search.ts";
import { trash } from "./tools/trash.ts";
import { updateDatabase } from "./tools/update-database.ts";
import { updatePage } from "./tools/update-page.ts";

const tools = [
  search,
  fetchPage,
  describeDatabase,
  queryDatabase,
  listComments,
  listUsers,
  appendBlock,
  createPage,
  updatePage,
  editBlock,
  movePage,
  trash,
  createComment,
  createDatabase,
  updateDatabase,
];

const API_URL: Setting = {
  name: "NOTION_API_URL",
  description: "Where Notion's API is. Default https://api.notion.com.",
};

interface Description extends Pick<Lane, "name" | "writable" | "instructions" | "setup"> {
  /** The first one that is set is used. */
  tokens: Setting[];
}

function notionLane({ tokens, ...lane }: Description): Lane<Context> {
  const names = tokens.map(({ name }) => name);

  return {
    ...lane,
    tools,
    settings: [...tokens.map((token) => ({ ...token, secret: true })), API_URL],
    isConfigured: (settings) => settings.get(...names) !== undefined,
    open: async (settings) =>
      (await import("./backend.ts")).openBackend(settings, names, lane.writable),
  };
}

export const notionReadonly = notionLane({
  name: "notion_readonly",
  writable: false,
  instructions:
    "Reads the user's Notion workspace: pages, meeting notes, databases, comments and people. " +
    "Use it for any Notion link or question; search matches titles only, so look for rows with " +
    "query_database. It cannot change anything.",
  setup:
    "create a Notion connection that can only read, share pages with it, set " +
    "NOTION_READONLY_TOKEN (or the plugin's option) to its secret, and restart the server.",
  tokens: [
    { name: "NOTION_READONLY_TOKEN", description: "The secret of a connection that only reads." },
    { name: "NOTION_TOKEN", description: "Used when NOTION_READONLY_TOKEN is not set." },
  ],
});

export const notionWritable = notionLane({
  name: "notion_writable",
  writable: true,
  instructions:
    "Changes the user's Notion workspace: adds Markdown to pages, creates pages, rows, comments " +
    "and databases, and edits properties or single blocks. Use it only when the user asks for a " +
    "change, and read through notion_readonly. No tool replaces a whole page.",
  setup:
    "set NOTION_WRITABLE_TOKEN (or the plugin's option) to the secret of a Notion connection " +
    "that can read and insert content, and restart the server.",
  tokens: [
    { name: "NOTION_WRITABLE_TOKEN", description: "The secret of a connection that may write." },
  ],
});

export const lanes = [notionReadonly, notionWritable];

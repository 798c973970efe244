import { formatRow, plural } from "@mcp-lanes/shared";
import * as z from "zod";
import type { User } from "../api/types.ts";
import { fold } from "../text/names.ts";
import { defineTool } from "../tool.ts";
import { listOf, showList } from "../workspace/paging.ts";
import { USER_COLUMNS, userRow } from "../workspace/people.ts";

const HEADER = formatRow(USER_COLUMNS);

export const listUsers = defineTool({
  name: "list_users",
  effect: "read",
  description: "Members and bots of the workspace, with the ids that mentions need. No guests.",
  input: {
    query: z.string().optional().describe("Part of a name or e-mail address"),
    cursor: z.string().optional().describe("From the last result"),
  },
  async run({ query, cursor }, { notion, people, budget }) {
    const wanted = fold(query).replace(/^@/, "");
    const fits = (user: User): boolean =>
      [user.name, user.person?.email].some((text) => fold(text).includes(wanted));

    const { lines, more } = await showList<User>({
      scope: ["users", wanted],
      cursor,
      budget: budget - HEADER.length,
      limit: 200,
      fetch: async (from) =>
        wanted ? listOf((await people.all()).filter(fits)) : notion.list("users", from),
      render: (users) => users.map((user) => formatRow(userRow(user))),
    });

    return {
      summary: `${plural(lines.length, "user")}.`,
      data: lines.length > 0 ? [HEADER, ...lines].join("\n") : "",
      notes: [more],
    };
  },
});

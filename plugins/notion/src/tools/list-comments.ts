import { formatRow, plural } from "@mcp-lanes/shared";
import type { CommentObjectResponse as Comment } from "@notionhq/client";
import * as z from "zod";
import { formatMoment } from "../text/dates.ts";
import { richTextToMarkdown } from "../text/rich-text.ts";
import { defineTool } from "../tool.ts";
import { parseBlockLink, shortId } from "../workspace/links.ts";
import { showList } from "../workspace/paging.ts";

const HEADER = formatRow(["discussion", "time", "author", "text"]);

export const listComments = defineTool({
  name: "list_comments",
  effect: "read",
  description: "Unresolved comments on a page or on one block, oldest first.",
  input: {
    page: z.string().describe("Link or id of a page, row or block"),
    cursor: z.string().optional().describe("From the last result"),
  },
  async run({ page, cursor }, { notion, people, budget }) {
    const id = parseBlockLink(page);

    const row = ({ discussion_id, created_time, created_by, ...comment }: Comment): string => {
      const author = comment.display_name?.resolved_name ?? people.name(created_by.id);
      const files = comment.attachments?.length;
      const text =
        richTextToMarkdown(comment.rich_text) + (files ? ` (+ ${plural(files, "file")})` : "");
      return formatRow([
        shortId(discussion_id),
        formatMoment(created_time),
        author ?? shortId(created_by.id),
        text,
      ]);
    };

    const { lines, more } = await showList<Comment>({
      scope: ["comments", id],
      cursor,
      budget: budget - HEADER.length,
      fetch: (from) => notion.list("comments", from, { block_id: id }),
      async render(comments) {
        const unsigned = comments.filter((comment) => !comment.display_name?.resolved_name);
        await people.load(unsigned.map((comment) => comment.created_by.id));
        return comments.map(row);
      },
    });

    return {
      summary: `${plural(lines.length, "unresolved comment")}.`,
      data: lines.length > 0 ? [HEADER, ...lines].join("\n") : "",
      notes: [
        "Comments on text inside it belong to their own blocks: pass a block's id to see those.",
        people.note(),
        more,
      ],
    };
  },
});

import { formatRow, plural, takeLines } from "@mcp-lanes/shared";
import * as z from "zod";
import { cursorsFor } from "../text/cursor.ts";
import { formatMoment, parseInstant } from "../text/dates.ts";
import { defineTool } from "../tool.ts";
import { linkTo } from "../workspace/links.ts";
import { titleOf } from "../workspace/objects.ts";
import { type Hit, searchWindow } from "../workspace/search.ts";

const HEADER = formatRow(["match", "kind", "title", "in", "edited", "link"]);
const TITLES_ONLY = "Notion searches titles only, and can miss pages made in the last minutes.";

export const search = defineTool({
  name: "search",
  effect: "read",
  description:
    "Find pages and databases by title (never by content). Best match first, each marked " +
    "exact, phrase, words or loose. A loose hit may be unrelated.",
  input: {
    query: z.string().max(1000).default("").describe("Words of the title. Empty: latest edits"),
    kind: z.enum(["page", "database"]).optional().describe("Only this kind"),
    edited_after: z
      .string()
      .optional()
      .describe("2026-03-31, a time with its zone, or 7d (days ago)"),
    edited_before: z.string().optional().describe("Same forms"),
    limit: z.int().min(1).max(100).default(10).describe("Most hits"),
    cursor: z.string().optional().describe("From the last result"),
  },
  async run({ query, kind, edited_after, edited_before, limit, cursor }, context) {
    const { titles } = context;
    const [after, before] = [edited_after, edited_before].map((text) =>
      text?.trim() ? parseInstant(text) : undefined,
    );
    const cursors = cursorsFor<[string, number]>([query, kind, edited_after, edited_before]);
    const [from, skip] = cursor ? cursors.read(cursor) : ["", 0];

    const { hits, next } = await searchWindow(
      context,
      { query: query.trim(), kind, after, before },
      from,
    );
    const shown = hits.slice(skip, skip + limit);
    await titles.loadParents(shown.map((hit) => hit.parent));

    const row = ({ found, match, parent }: Hit): string =>
      formatRow([
        match ?? "",
        (found.object === "page" ? "page" : "database") + (found.in_trash ? " in trash" : ""),
        titleOf(found),
        titles.place(parent, true),
        formatMoment(found.last_edited_time),
        // A data source has no address of its own.
        linkTo(found.object === "page" ? found.id : found.parent.database_id),
      ]);
    const rows = shown.map(row);
    const lines = rows.slice(
      0,
      Math.max(1, takeLines(rows, context.budget - HEADER.length).length),
    );

    const period = Object.entries({ from: after, before })
      .flatMap(([word, time]) =>
        time === undefined ? [] : `${word} ${new Date(time).toISOString().slice(0, 16)}Z`,
      )
      .join(" and ");
    const end = skip + lines.length;

    return {
      summary: `${plural(lines.length, "hit")}${period && ` edited ${period}`}. ${TITLES_ONLY}`,
      data: lines.length > 0 ? [HEADER, ...lines].join("\n") : "",
      notes: [
        !cursor &&
          shown[0]?.match === "loose" &&
          "No title has all of these words. Do not take a loose hit for the page that was meant.",
        hits.length === 0 &&
          !next &&
          "Try fewer words or a longer period. " +
            "A page is found only if it is shared with the connection.",
        end < hits.length ? cursors.more([from, end]) : next && cursors.more([next, 0]),
      ],
    };
  },
});

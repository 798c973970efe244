import { formatRow, plural } from "@mcp-lanes/shared";
import * as z from "zod";
import type { Page } from "../api/types.ts";
import { buildFilter } from "../database/filter.ts";
import { cutNote, formatRows } from "../database/rows.ts";
import { findProperty, propertiesOf } from "../database/schema.ts";
import { buildSort, splitNames } from "../database/sorts.ts";
import { hasShortenedUrls, SHORTENED_NOTE } from "../text/urls.ts";
import { defineTool } from "../tool.ts";
import { parseLink } from "../workspace/links.ts";
import { findDataSource } from "../workspace/objects.ts";
import { showList } from "../workspace/paging.ts";

export const queryDatabase = defineTool({
  name: "query_database",
  effect: "read",
  description:
    "Rows of a database as a table, filtered and sorted by property name with plain values. " +
    "A wrong name or option is answered with the right ones.",
  input: {
    database: z.string().describe("Link, database id or data source id"),
    filter: z
      .record(z.string(), z.unknown())
      .optional()
      .describe(
        'Such as {"Status":["Todo","Doing"],"Owner":"Ada","Due":{"<":"2026-03-31"}}. A list is ' +
          "any of; null is empty. Operators: = != < <= > >= contains !contains starts_with " +
          "ends_with. Dates also take today, past_week, next_month",
      ),
    match: z.enum(["all", "any"]).default("all").describe("Of the filter's properties"),
    sort: z
      .array(z.string().max(2000))
      .max(20)
      .optional()
      .describe('Such as ["Due","created_time desc"]'),
    columns: z.array(z.string()).optional().describe("Properties to show. Default: all"),
    limit: z.int().min(1).max(1000).default(50).describe("Most rows"),
    cursor: z.string().optional().describe("From the last result"),
  },
  async run(args, context) {
    const { notion } = context;
    const source = await findDataSource(notion, args.database);
    const properties = propertiesOf(source);

    const chosen = splitNames(properties, args.columns ?? []).map((name) =>
      findProperty(properties, name),
    );
    const columns = chosen.length > 0 ? [...new Set(chosen)] : properties;
    const sorts = splitNames(properties, args.sort ?? []).map((sort) =>
      buildSort(properties, sort),
    );
    const filter = await buildFilter(context, source, args.filter ?? {}, args.match);
    const header = formatRow(["id", ...columns.map(({ name }) => name)]);

    const { lines, more, incomplete } = await showList<Page>({
      scope: [source.id, filter, sorts],
      cursor: args.cursor,
      limit: args.limit,
      budget: context.budget - header.length,
      fetch: (start_cursor, page_size) =>
        notion.post(
          `data_sources/${source.id}/query`,
          {
            filter,
            ...(sorts.length > 0 && { sorts }),
            start_cursor,
            page_size,
            result_type: "page",
          },
          // Later versions of the API give only the title unless they are asked for more.
          { filter_properties: [...new Set(["title", ...columns.map(({ id }) => id)])] },
        ),
      render: (rows) => formatRows(context, rows, columns),
    });

    return {
      summary: `${plural(lines.length, "row")}${more || incomplete ? " so far" : ""}.`,
      data: [header, ...lines].join("\n"),
      notes: [
        parseLink(args.database).view &&
          "The filters and sorts of the link's view were not applied.",
        cutNote(lines),
        lines.some(hasShortenedUrls) && SHORTENED_NOTE,
        context.people.note(),
        incomplete &&
          "Notion ends a query at 10,000 rows, and more rows match. Narrow the filter, such as " +
            "by created_time, to reach the rest.",
        more,
      ],
    };
  },
});

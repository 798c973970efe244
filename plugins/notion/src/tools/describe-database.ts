import { plural } from "@mcp-lanes/shared";
import * as z from "zod";
import { SCHEMA_HEADER, schemaRow } from "../database/describe.ts";
import { propertiesOf } from "../database/schema.ts";
import { plainText } from "../text/rich-text.ts";
import { defineTool } from "../tool.ts";
import { shortId } from "../workspace/links.ts";
import { findDataSource, titleOf } from "../workspace/objects.ts";
import { listOf, showList } from "../workspace/paging.ts";

export const describeDatabase = defineTool({
  name: "describe_database",
  effect: "read",
  description: "A database's properties, with their types, options, relations and formulas.",
  input: {
    database: z.string().describe("Link, database id or data source id"),
    cursor: z.string().optional().describe("From the last result"),
  },
  async run({ database, cursor }, { notion, budget }) {
    const source = await findDataSource(notion, database);
    const properties = propertiesOf(source);
    const about = [`Title: ${titleOf(source)}`, plainText(source.description), SCHEMA_HEADER];
    const header = about.filter(Boolean).join("\n");

    const { lines, more } = await showList({
      scope: ["schema", source.id],
      cursor,
      budget: budget - header.length,
      fetch: async () => listOf(properties),
      render: (shown) => shown.map((property) => schemaRow(property, properties)),
    });

    const count = plural(properties.length, "property", "properties");
    const state = source.in_trash ? ", in the trash," : "";
    return {
      summary: `Database ${shortId(source.id)}${state} has ${count}.`,
      data: [header, ...lines].join("\n"),
      notes: [more],
    };
  },
});

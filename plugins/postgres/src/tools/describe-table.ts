import { ToolError, takeLines } from "@mcp-lanes/shared";
import * as z from "zod";
import { readDescription } from "../catalog/description.ts";
import { findRelation } from "../catalog/find.ts";
import { formatDescription } from "../catalog/format-description.ts";
import { qualifiedName } from "../sql/names.ts";
import { defineTool, inputs } from "../tool.ts";

export const describeTable = defineTool({
  name: "describe_table",
  effect: "read",
  description:
    "Columns, keys in both directions, indexes, triggers, policies, partitions and size of one " +
    "table or view. Use it before writing SQL.",
  input: {
    table: z
      .string()
      .min(1)
      .max(500)
      .describe("Name, with its schema if needed: orders, sales.orders"),
    cursor: inputs.cursor,
  },
  async run({ table, cursor }, { database, masking, budget }) {
    const { oid, schema, name } = await findRelation(database, table);
    const description = await readDescription(database, oid);
    if (!description) throw new ToolError("The table has just been dropped. See list_tables.");

    const tables = [name, ...description.overview.parents];
    const lines = formatDescription(qualifiedName(schema, name), description, (column) =>
      masking.isSecret(column.name, { schema, tables, type: Number(column.typeId) }),
    );
    const end = cursor + Math.max(1, takeLines(lines.slice(cursor), budget).length);
    return {
      data: lines.slice(cursor, end).join("\n"),
      notes: [
        end < lines.length && `There is more. Go on with cursor=${end}.`,
        cursor >= lines.length && "That is past the end. Start again without `cursor`.",
      ],
    };
  },
});

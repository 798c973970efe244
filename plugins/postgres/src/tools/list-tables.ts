import { formatCount, takeLines, truncate } from "@mcp-lanes/shared";
import * as z from "zod";
import { drawTable, linksOf } from "../catalog/diagram.ts";
import { countsBySchema, formatTableLine, pageOfTables, TABLES_HEADER } from "../catalog/tables.ts";
import { defineTool, inputs } from "../tool.ts";

const PAGE = 200;

export const listTables = defineTool({
  name: "list_tables",
  effect: "read",
  description:
    "Tables and views with estimated rows, size and comment. " +
    "Partitions are counted under their parent.",
  input: {
    schema: z.string().max(200).optional().describe("Only this schema"),
    name: z.string().max(200).optional().describe("Part of a name, or a pattern such as order*"),
    diagram: z.boolean().default(false).describe("Draw their foreign keys in Mermaid instead"),
    cursor: inputs.cursor,
  },
  async run({ diagram, cursor, ...filter }, { database, budget }) {
    const [tables, schemas] = await database.query(
      pageOfTables(filter, cursor, PAGE),
      countsBySchema(filter),
    );
    const total = schemas.reduce((sum, { count }) => sum + count, 0);
    if (total === 0) {
      const filtered = filter.schema || filter.name;
      return filtered
        ? "No table or view matches. Leave out `schema` and `name` to see them all."
        : "This database has no tables.";
    }

    const links = diagram ? await database.rows(linksOf(tables.map(({ oid }) => oid))) : [];
    const entries = tables.map((table) =>
      diagram
        ? drawTable(
            table.name,
            links.filter(({ childOid }) => childOid === table.oid),
          )
        : formatTableLine(table),
    );
    const shown = takeLines(entries, budget - TABLES_HEADER.length);
    const end = cursor + Math.max(1, shown.length);

    const counts = schemas.map(({ schema, count }) => `${schema} ${formatCount(count)}`).join(", ");
    return {
      data: [diagram ? "erDiagram" : TABLES_HEADER, ...shown].join("\n"),
      notes: [
        end < total &&
          `${formatCount(cursor + 1)}-${formatCount(end)} of ${formatCount(total)}. ` +
            `Go on with cursor=${end}, ` +
            `or narrow by \`name\` or \`schema\` (${truncate(counts, 300)}).`,
        cursor >= total && `There are only ${formatCount(total)}. Start again without \`cursor\`.`,
      ],
    };
  },
});

import type { TableFacts } from "../plan/tables.ts";
import { quoteName } from "../sql/names.ts";
import { tryParse } from "../sql/parse.ts";
import { printExpression } from "../sql/print.ts";
import { allAs, as, lastName, operands } from "../sql/tree.ts";

export interface IndexPart {
  sql: string;
  expression: boolean;
  opclass?: string | undefined;
  /** Set when the order matters. */
  descending?: boolean;
  nullsFirst?: boolean;
}

export interface IndexShape {
  method: string;
  parts: IndexPart[];
  /** The conditions of a partial index. */
  where: string[];
  /** So many leading parts are compared for equality, and may come in any order. */
  equalities: number;
}

export function orderingOf(
  direction: string | undefined,
  nulls: string | undefined,
): Pick<IndexPart, "descending" | "nullsFirst"> {
  const descending = direction === "SORTBY_DESC";
  return {
    descending,
    nullsFirst: nulls === "SORTBY_NULLS_FIRST" || (descending && nulls !== "SORTBY_NULLS_LAST"),
  };
}

export function existingIndexes(table: TableFacts): (IndexShape & { name: string })[] {
  return table.indexes.flatMap(({ name, definition, valid }) => {
    const index = as(tryParse(definition), "IndexStmt");
    if (!valid || !index) return [];

    const parts = allAs(index.indexParams, "IndexElem").map((part) => ({
      // Another collation makes it another key.
      sql: part.collation
        ? ""
        : part.name
          ? quoteName(part.name)
          : (printExpression(part.expr) ?? ""),
      expression: !part.name,
      opclass: lastName(part.opclass).replace(/^varchar_/, "text_") || undefined,
      ...orderingOf(part.ordering, part.nulls_ordering),
    }));
    const where = operands(index.whereClause, "AND_EXPR").map(
      (each) => printExpression(each) ?? "",
    );
    return { name, method: index.accessMethod ?? "btree", parts, where, equalities: 0 };
  });
}

/** Whether an index of the first shape answers everything that one of the second would. */
export function covers(index: IndexShape, wanted: IndexShape): boolean {
  const loosely = (where: string[]): string[] =>
    where.map((sql) => sql.replace(/[()]|::[\w."]+/g, ""));
  const [has, needs] = [loosely(index.where), loosely(wanted.where)];
  // Without equalities, it is the condition of a partial index that narrows the search.
  const narrowEnough = wanted.equalities > 0 || needs.every((condition) => has.includes(condition));
  if (index.method !== wanted.method || !narrowEnough || !has.every((each) => needs.includes(each)))
    return false;

  // The default operator class of jsonb does all that jsonb_path_ops does.
  const same = (a: IndexPart | undefined, b: IndexPart): boolean =>
    a?.sql === b.sql && (a.opclass === b.opclass || (b.opclass === "jsonb_path_ops" && !a.opclass));
  if (index.method === "gin")
    return wanted.parts.every((part) => index.parts.some((each) => same(each, part)));

  const leading = index.parts.slice(0, wanted.equalities);
  const inOrder = (backwards: boolean): boolean =>
    wanted.parts.every((part, position) => {
      if (position < wanted.equalities) return leading.some(({ sql }) => sql === part.sql);
      const { descending = false, nullsFirst = false } = index.parts[position] ?? {};
      const sorted =
        (descending !== backwards) === part.descending &&
        (nullsFirst !== backwards) === part.nullsFirst;
      return same(index.parts[position], part) && (part.descending === undefined || sorted);
    });
  return inOrder(false) || inOrder(true);
}

/** What follows the table's name in CREATE INDEX. */
export function formatShape({ method, parts, where }: IndexShape): string {
  const columns = parts.map(
    ({ sql, expression, opclass, descending = false, nullsFirst = false }) =>
      [
        expression ? `(${sql})` : sql,
        opclass,
        descending && "DESC",
        nullsFirst !== descending && (nullsFirst ? "NULLS FIRST" : "NULLS LAST"),
      ]
        .filter(Boolean)
        .join(" "),
  );
  const using = method === "btree" ? "" : `USING ${method} `;
  const partial = where.length > 0 ? ` WHERE ${where.join(" AND ")}` : "";
  return `${using}(${columns.join(", ")})${partial}`;
}

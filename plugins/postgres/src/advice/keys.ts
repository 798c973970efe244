import type { Node } from "libpg-query";
import type { ColumnFacts, TableFacts } from "../plan/tables.ts";
import { printExpression } from "../sql/print.ts";
import { as, findAll, lastName, walk } from "../sql/tree.ts";

/** The volatilities that a function's overloads have, such as "is", by its name. */
export type Volatilities = ReadonlyMap<string, string>;

/** A column or an expression that an index could hold. */
export interface Key {
  /** With bare column names. */
  sql: string;
  /** Set when it is a column and nothing more. */
  column: ColumnFacts | undefined;
  columns: ColumnFacts[];
  /** Why no index should hold it. */
  flaw: "cast" | "mutable" | undefined;
}

export function readKey(
  node: Node | undefined,
  table: TableFacts,
  volatilities: Volatilities,
): Key | undefined {
  const columnOf = (reference: Node | undefined): ColumnFacts | undefined =>
    table.columns.find(({ name }) => name === lastName(as(reference, "ColumnRef")?.fields));

  // The planner prints a varchar column as text, but an index on the column serves it.
  const cast = as(node, "TypeCast");
  const inner = columnOf(cast?.arg);
  const relabelled =
    inner &&
    /^(varchar|text|cidr)$/.test(inner.type) &&
    /^(text|inet)$/.test(lastName(cast?.typeName?.names));
  const bare = relabelled ? cast?.arg : node;

  const sql = printExpression(bare);
  const found = findAll([bare], "ColumnRef").map((ColumnRef) => columnOf({ ColumnRef }));
  const columns = found.filter((column) => column !== undefined);
  if (!sql || columns.length === 0 || columns.length < found.length) return undefined;

  const flaw = !isImmutable(bare, columnOf, volatilities)
    ? "mutable"
    : inner && !relabelled && inner.type !== "citext"
      ? "cast"
      : undefined;
  return { sql, column: columnOf(bare), columns, flaw };
}

export function isVolatile(node: Node | undefined, volatilities: Volatilities): boolean {
  return findAll([node], "FuncCall").some(({ funcname }) =>
    volatilities.get(lastName(funcname))?.includes("v"),
  );
}

/** Only an expression whose value depends on no setting can be indexed. */
function isImmutable(
  node: Node | undefined,
  columnOf: (reference: Node | undefined) => ColumnFacts | undefined,
  volatilities: Volatilities,
): boolean {
  if (as(node, "ColumnRef")) return true;
  let immutable = true;

  walk([node], (key, value) => {
    const part = { [key]: value } as Node;
    const call = as(part, "FuncCall");
    const cast = as(part, "TypeCast");
    const name = lastName(call?.funcname);

    // With the zone spelled out, the session's own no longer matters.
    if (name === "timezone" && call?.args?.length === 2 && columnOf(call.args[1])) return false;

    if (columnOf(part)?.type === "timestamptz" || key === "SQLValueFunction") immutable = false;
    if (
      call &&
      (!volatilities.get(name)?.includes("i") ||
        (name === "to_tsvector" && call.args?.length === 1))
    )
      immutable = false;
    if (cast && !as(cast.arg, "A_Const")) {
      const [from, to] = [columnOf(cast.arg), lastName(cast.typeName?.names)];
      const printed = /^(text|varchar)$/.test(to) && /[DTEA]/.test(from?.category ?? "");
      if (
        printed ||
        to === "timestamptz" ||
        (/^(date|time|interval)/.test(to) && from?.category !== "D")
      )
        immutable = false;
    }
    return true;
  });
  return immutable;
}

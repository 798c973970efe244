import type { A_Expr, Node } from "libpg-query";
import type { TableFacts } from "../plan/tables.ts";
import { quoteName } from "../sql/names.ts";
import { printExpression, printType } from "../sql/print.ts";
import { as, findAll, lastName, stringLiteral } from "../sql/tree.ts";
import { aliasesIn } from "./conditions.ts";
import { isVolatile, type Key, readKey, type Volatilities } from "./keys.ts";

/** One condition on a table that some index could answer. */
export interface Test {
  /** A flag is a boolean or a test for NULL. A search needs an index of its own kind. */
  kind: "equal" | "list" | "range" | "flag" | "search";
  key: Key;
  method?: "gin" | "gist";
  opclass?: string;
  /** The condition as SQL on the table alone. An unknown value is replaced by a subquery. */
  sql: string;
  /** Whether every value in it is known. */
  known: boolean;
  /** The part of the table's rows that pass it. Filled in by `estimateShares`. */
  share: number;
}

export interface Scope {
  table: TableFacts;
  /** Whether a column with this qualifier belongs to the table. */
  owns(alias: string): boolean;
  volatilities: Volatilities;
  /** Ways to rewrite conditions that no index can answer as they stand. */
  rewrites: Set<string>;
}

type Use = Pick<Test, "kind" | "method" | "opclass">;

const TRIGRAM: Use = { kind: "search", method: "gin", opclass: "gin_trgm_ops" };
const MIRRORED: Record<string, string> = {
  "=": "=",
  "<": ">",
  ">": "<",
  "<=": ">=",
  ">=": "<=",
  "<@": "@>",
  "@>": "<@",
  "&&": "&&",
  "@@": "@@",
};

export function readTest(node: Node, scope: Scope): Test | undefined {
  const comparison = as(node, "A_Expr");
  if (comparison) return readComparison(comparison, scope);

  const negated =
    as(node, "BoolExpr")?.boolop === "NOT_EXPR" ? as(node, "BoolExpr")?.args?.[0] : undefined;
  const subject = as(node, "NullTest")?.arg ?? as(node, "BooleanTest")?.arg ?? negated ?? node;
  const key = isOwn(subject, scope) ? readKey(subject, scope.table, scope.volatilities) : undefined;
  const sql = printExpression(node);
  return key?.column && sql ? { kind: "flag", key, sql, known: true, share: 1 } : undefined;
}

export function isOwn(node: Node | undefined, scope: Pick<Scope, "owns">): boolean {
  const aliases = [...aliasesIn(node)];
  return aliases.length > 0 && aliases.every(scope.owns);
}

function readComparison({ kind, name, lexpr, rexpr }: A_Expr, scope: Scope): Test | undefined {
  const flipped = !isOwn(lexpr, scope);
  const [own, value] = flipped ? [rexpr, lexpr] : [lexpr, rexpr];
  if (
    !isOwn(own, scope) ||
    [...aliasesIn(value)].some(scope.owns) ||
    isVolatile(value, scope.volatilities)
  )
    return undefined;

  const key = readKey(own, scope.table, scope.volatilities);
  const operator = flipped ? MIRRORED[lastName(name)] : lastName(name);
  const any = kind === "AEXPR_OP_ANY" && operator === "=";
  if (!key || !operator || (kind !== "AEXPR_OP" && !any)) return undefined;

  if (any && flipped) {
    scope.rewrites.add(
      `No index answers "= ANY(${key.sql})". Write ${key.sql} @> ARRAY[…], which a GIN index does.`,
    );
    return undefined;
  }
  if (key.column?.type === "citext" && operator.startsWith("~")) {
    scope.rewrites.add(
      "No index answers a pattern on citext. " +
        `Write ${key.sql}::text ILIKE …, which a trigram index does.`,
    );
    return undefined;
  }

  const use: Use | undefined = any ? { kind: "list" } : useOf(operator, key, value);
  if (use && key.flaw) scope.rewrites.add(rewriteOf(key));
  if (!use || key.flaw) return undefined;

  const unknown = aliasesIn(value).size > 0 || findAll([value], "ParamRef").length > 0;
  const printed = unknown ? undefined : printExpression(value);
  const standIn = use.method
    ? `(select ${typedNull(value, key, operator)})`
    : `(select ${key.sql} from ${scope.table.sqlName} limit 1)`;
  const sql = `(${key.sql}) ${operator} ${printed ? `${any ? "ANY " : ""}(${printed})` : standIn}`;
  return { ...use, key, sql, known: printed !== undefined, share: 1 };
}

function useOf(operator: string, key: Key, value: Node | undefined): Use | undefined {
  if (operator === "=") return { kind: "equal" };
  if (/^[<>]=?$/.test(operator)) return { kind: "range" };

  const pattern = stringLiteral(value);
  if (operator === "~~" && pattern && /^[^%_]/.test(pattern)) {
    return {
      kind: "range",
      opclass: key.column?.type === "bpchar" ? "bpchar_pattern_ops" : "text_pattern_ops",
    };
  }
  // A trigram index can use nothing shorter than three characters.
  if (/^(~~?\*?|%)$/.test(operator))
    return pattern === undefined || /[\p{L}\p{N}]{3}/u.test(pattern) ? TRIGRAM : undefined;
  if (!/^(@>|<@|&&|@@|@\?|\?[|&]?)$/.test(operator)) return undefined;

  const type =
    key.column?.type ??
    (/^(\?|@\?)/.test(operator)
      ? "jsonb"
      : operator === "@@"
        ? "tsvector"
        : printType(as(value, "TypeCast")?.typeName));
  if (/range$|^(geometry|geography|ltree)$/.test(type)) return { kind: "search", method: "gist" };
  if (type === "jsonb" && operator === "@>")
    return { kind: "search", method: "gin", opclass: "jsonb_path_ops" };

  const inverted =
    /^(_.*|.*\[\]|tsvector)$/.test(type) || (/^(jsonb|hstore)$/.test(type) && operator !== "<@");
  return inverted ? { kind: "search", method: "gin" } : undefined;
}

function typedNull(value: Node | undefined, key: Key, operator: string): string {
  const cast = as(value, "TypeCast")?.typeName;
  if (cast) return `null::${printType(cast)}`;
  if (/^(@>|<@|&&)$/.test(operator) && key.column)
    return `null::"${key.column.type.replaceAll('"', '""')}"`;
  return `null::${operator === "@@" ? "tsquery" : /^\?./.test(operator) ? "text[]" : "text"}`;
}

function rewriteOf({ sql, columns, flaw }: Key): string {
  const [{ name: column = "", category = "" } = {}] = columns;
  const name = quoteName(column);
  if (category === "D")
    return (
      `${sql} hides ${name} from any index on it. ` +
      `Compare ${name} itself with a range: ${name} >= start AND ${name} < end.`
    );
  if (flaw === "cast")
    return (
      `${sql} hides ${name} from any index on it. ` +
      "Cast the other side to the column's type instead."
    );
  return `${sql} is not immutable, so it cannot be indexed. Compare ${name} itself.`;
}

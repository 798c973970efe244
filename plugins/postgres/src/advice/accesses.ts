import type { Node, SortBy } from "libpg-query";
import { descendants, inputOf, type Placed } from "../plan/nodes.ts";
import type { TableFacts, Tables } from "../plan/tables.ts";
import { as, lastName, operands } from "../sql/tree.ts";
import { parseCondition, parseExpressions, parseSortKeys } from "./conditions.ts";
import { existingIndexes, type IndexPart, orderingOf } from "./index-shape.ts";
import { readKey, type Volatilities } from "./keys.ts";
import { isOwn, readTest, type Scope, type Test } from "./tests.ts";

/**
 * When the limit is a placeholder the planner guesses a tenth of the table. People ask for a page.
 */
const USUAL_LIMIT = 100;

/** How a plan reads one table, and what it wants from it. */
export interface Access {
  scan: Placed;
  table: TableFacts;
  /** Conditions that an index already answers, and those that are checked row by row. */
  indexed: Test[];
  filtered: Test[];
  /** For each OR, the conditions of each of its branches. */
  choices: Test[][][];
  /** `lookUps` is the number of rows on the other side. `cost` is that of the join itself. */
  joins: { tests: Test[]; lookUps: number; cost: number }[];
  /** Only the first `wanted` of `available` rows are needed. `cost` is that of finding them all. */
  order: { parts: IndexPart[]; wanted: number; available: number; cost: number } | undefined;
}

export interface Surroundings {
  tables: Tables;
  volatilities: Volatilities;
  rewrites: Set<string>;
  unknownLimit: boolean;
}

export function readAccesses(nodes: readonly Placed[], around: Surroundings): Access[] {
  const aliases = new Set(nodes.map(({ node }) => node.Alias));

  // With one table in a query, some of its columns are printed without its name.
  const single = nodes.filter(({ node }) => node.Alias).length === 1;

  return nodes.flatMap((scan) => {
    const { node } = scan;
    const table = around.tables.of(node);
    if (!table || /^(pg_|information_schema$)/.test(table.schema)) return [];

    // Above an Append, the partitions `e_1` and `e_2` go by their parent's alias, `e`.
    const parent = table.root ? node.Alias?.replace(/_\d+$/, "") : undefined;
    const owns = (alias: string): boolean =>
      alias === node.Alias || (alias === parent && !aliases.has(alias)) || (alias === "" && single);
    const scope: Scope = { ...around, table, owns };

    const testsIn = (conditions: Node[]): Test[] =>
      conditions.flatMap((each) => readTest(each, scope) ?? []);
    const filter = parseCondition(node.Filter);
    const choices = filter
      .map((condition) =>
        operands(condition, "OR_EXPR").map((branch) => testsIn(operands(branch, "AND_EXPR"))),
      )
      .filter((branches) => branches.length > 1 && branches.every((tests) => tests.length > 0));

    const indexed = testsIn(parseCondition(node["Index Cond"] ?? node["Recheck Cond"]));
    const order = readOrder(scan, scope, around.unknownLimit);
    return {
      scan,
      table,
      indexed,
      filtered: testsIn(filter),
      choices,
      joins: readJoins(scan, scope),
      order,
    };
  });
}

/** The sides of a join on which rows can be looked up, instead of all being read. */
const LOOKED_UP: Record<string, string[]> = {
  Inner: ["Outer", "Inner"],
  Semi: ["Outer", "Inner"],
  "Right Semi": ["Outer", "Inner"],
  Left: ["Inner"],
  Anti: ["Inner"],
  Right: ["Outer"],
  "Right Anti": ["Outer"],
};

function readJoins(scan: Placed, scope: Scope): Access["joins"] {
  const joins: Access["joins"] = [];

  for (let below = scan; below.parent && !isSubplan(below); below = below.parent) {
    const { node, own, fraction } = below.parent;
    const side = below.node["Parent Relationship"] ?? "";
    if (!LOOKED_UP[node["Join Type"] ?? ""]?.includes(side)) continue;

    const conditions = [node["Hash Cond"], node["Merge Cond"], node["Join Filter"]].flatMap(
      parseCondition,
    );
    const tests = conditions
      .flatMap((each) => readTest(each, scope) ?? [])
      .filter(({ kind }) => kind === "equal");
    const other = inputOf(below.parent, side === "Inner" ? "Outer" : "Inner");
    const lookUps = Math.max(
      1,
      (other?.node["Plan Rows"] ?? 1) * (side === "Inner" ? fraction : 1),
    );
    if (tests.length > 0) joins.push({ tests, lookUps, cost: own });
  }
  return joins;
}

function readOrder(scan: Placed, scope: Scope, unknownLimit: boolean): Access["order"] {
  for (let below = scan; below.parent && !isSubplan(below); below = below.parent) {
    const { node, fraction, total } = below.parent;
    const type = node["Node Type"];
    const available = Math.max(1, below.node["Plan Rows"]);
    const share =
      1 / Math.max(1, descendants(below).filter((each) => each.node["Relation Name"]).length);

    const order = (parts: IndexPart[] | undefined, rows: number): Access["order"] => {
      const wanted = unknownLimit ? Math.min(rows, USUAL_LIMIT) : rows;
      return parts && { parts, wanted, available, cost: scope.table.root ? total * share : total };
    };

    if (type.endsWith("Sort")) {
      const limited = fraction < 1 || below.parent.parent?.node["Node Type"] === "Limit";
      return limited
        ? order(partsOf(parseSortKeys(node["Sort Key"] ?? []), scope), fraction * available)
        : undefined;
    }
    if (type === "Aggregate" && node.Strategy === "Plain")
      return order(extremeOf(node.Output ?? [], scope), 1);
    if (type === "Limit")
      return scan.node["Index Cond"]
        ? undefined
        : order(walkedIndex(scan, scope), node["Plan Rows"]);
    if (!/Join$|^(Nested Loop|Hash|Append|Result|Materialize)$/.test(type)) return undefined;
  }
  return undefined;
}

function isSubplan({ node }: Placed): boolean {
  return node["Subplan Name"] !== undefined;
}

function partsOf(keys: SortBy[], scope: Scope): IndexPart[] | undefined {
  const parts = keys.flatMap(({ node, sortby_dir, sortby_nulls, useOp }) => {
    const key =
      isOwn(node, scope) && !useOp ? readKey(node, scope.table, scope.volatilities) : undefined;
    return key && !key.flaw
      ? { sql: key.sql, expression: !key.column, ...orderingOf(sortby_dir, sortby_nulls) }
      : [];
  });
  return parts.length > 0 && parts.length === keys.length ? parts : undefined;
}

/** `min(x)` and `max(x)` are `ORDER BY x LIMIT 1` to an index. */
function extremeOf(outputs: string[], scope: Scope): IndexPart[] | undefined {
  const calls = parseExpressions(outputs).map((output) => as(output, "FuncCall"));
  if (!calls.every((call) => /^(min|max)$/.test(lastName(call?.funcname)) && !call?.agg_filter))
    return undefined;

  const parts = partsOf(
    calls.map((call) => ({ node: call?.args?.[0] })),
    scope,
  );
  return parts && new Set(parts.map(({ sql }) => sql)).size === 1 ? parts.slice(0, 1) : undefined;
}

/** An index that is walked for its order alone, while a filter throws rows away. */
function walkedIndex({ node }: Placed, { table }: Scope): IndexPart[] | undefined {
  return node.Filter
    ? existingIndexes(table).find(({ name }) => name === node["Index Name"])?.parts
    : undefined;
}

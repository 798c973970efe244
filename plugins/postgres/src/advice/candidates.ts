import { distinctValues } from "../plan/evidence.ts";
import type { TableFacts } from "../plan/tables.ts";
import type { Access } from "./accesses.ts";
import type { IndexPart, IndexShape } from "./index-shape.ts";
import type { Test } from "./tests.ts";

/** Once an index narrows the search to this many rows, another column is not worth its space. */
const FEW_ROWS = 20;
const MAX_EQUALITIES = 3;
/** A flag that lets less than this through makes a partial index. */
const RARE = 0.1;
/** Reading a row through an index costs about as much as passing this many in a sequential scan. */
const RANDOM_READ = 10;

/** Indexes that together give the plan another way into one table. */
export interface Candidate {
  access: Access;
  shapes: IndexShape[];
  /** Rows read now, and with the indexes, each time the table is visited. */
  before: number;
  after: number;
  /** The planner's cost that the indexes would take away, by our own estimate. */
  saving: number;
}

interface Way {
  shapes: IndexShape[];
  rows: number;
}

/** The ways into a table that indexes could open, the most promising first. */
export function candidatesFor(access: Access): Candidate[] {
  const { scan, table, indexed, filtered, choices, joins, order } = access;
  const tests = [...indexed, ...filtered];
  const before = table.rows * shareOf(indexed) * scan.fraction;

  const candidate = (way: Way | undefined, cost: number, times = 1): Candidate[] => {
    if (!way) return [];
    const after = Math.max(1, way.rows * times);
    const penalty = scan.node["Node Type"] === "Seq Scan" ? RANDOM_READ : 2;
    return [
      {
        access,
        shapes: way.shapes,
        before,
        after,
        saving: cost * Math.max(0, 1 - (after * penalty) / before),
      },
    ];
  };

  const sorted = order && btree(tests, table, order.parts);
  const direct = bestWay(tests, table);
  const ordered =
    order && sorted
      ? candidate(sorted, order.cost, Math.min(1, order.wanted / order.available))
      : [];

  return [
    ...ordered,
    ...candidate(direct, scan.total, scan.fraction),
    ...choices.flatMap((branches) =>
      candidate(union(branches.map((branch) => bestWay(branch, table))), scan.total, scan.fraction),
    ),
    ...joins.flatMap((join) =>
      candidate(btree(join.tests, table, undefined, tests), scan.total + join.cost, join.lookUps),
    ),
  ].sort((a, b) => b.saving - a.saving);
}

/** The ends of a range each carry the share of the whole range. */
function shareOf(tests: readonly Test[]): number {
  const distinct = new Map(
    tests.map((test) => [test.kind === "range" ? test.key.sql : test.sql, test.share]),
  );
  return [...distinct.values()].reduce((product, share) => product * share, 1);
}

function bestWay(tests: readonly Test[], table: TableFacts): Way | undefined {
  const searches = tests
    .filter(({ kind }) => kind === "search")
    .map((test) => ({
      shapes: [{ method: test.method ?? "gin", parts: [partOf(test)], where: [], equalities: 0 }],
      // An inverted index is slower to read and to keep, so a B-tree wins a close race.
      rows: table.rows * test.share + FEW_ROWS,
    }));
  return [btree(tests, table) ?? [], searches].flat().sort((a, b) => a.rows - b.rows)[0];
}

function union(ways: (Way | undefined)[]): Way | undefined {
  if (!ways.every((way) => way !== undefined)) return undefined;
  return {
    shapes: ways.flatMap(({ shapes }) => shapes),
    rows: ways.reduce((sum, { rows }) => sum + rows, 0),
  };
}

/** Equalities first, the most selective leading; then the sort order, or else one range. */
function btree(
  tests: readonly Test[],
  table: TableFacts,
  order?: IndexPart[],
  extra: readonly Test[] = [],
): Way | undefined {
  const bySelectivity = (list: readonly Test[]): Test[] =>
    list.toSorted((a, b) => a.share - b.share);
  const all = [...bySelectivity(tests), ...bySelectivity(extra)];
  const keyed =
    order !== undefined || all.some((test) => test.kind !== "search" && !isFlag(test, table));

  const flags = all.filter(
    (test) => test.share <= RARE && (test.kind === "flag" || (keyed && isFlag(test, table))),
  );
  const parts: IndexPart[] = [];
  let rows = table.rows * shareOf(flags);

  const take = (test: Test): void => {
    const useless = parts.length > 0 && (rows <= FEW_ROWS || test.share > 0.5);
    if (useless || test.share > 0.9 || parts.some(({ sql }) => sql === test.key.sql)) return;
    parts.push(partOf(test));
    rows *= test.share;
  };

  // After a list of values the rows no longer come in the order of the later columns.
  const equalities = all.filter(
    (test) => (test.kind === "equal" || (test.kind === "list" && !order)) && !flags.includes(test),
  );
  for (const test of equalities
    .filter((each) => !order || each.share <= 0.5)
    .slice(0, MAX_EQUALITIES))
    take(test);
  const count = parts.length;

  const range = all.find(
    ({ kind, key }) => kind === "range" && (!order || key.sql === order[0]?.sql),
  );
  if (order) {
    parts.push(...order.filter((part) => !parts.some(({ sql }) => sql === part.sql)));
    rows *= range?.share ?? 1;
  } else if (range) take(range);

  if (parts.length === 0 && flags[0]) parts.push(partOf(flags[0]));
  if (parts.length === 0) return undefined;
  return {
    shapes: [{ method: "btree", parts, where: flags.map(conditionOf), equalities: count }],
    rows,
  };
}

/** A flag, or a comparison with one of a handful of states, such as `status = 'pending'`. */
function isFlag({ kind, key: { column }, sql, known }: Test, table: TableFacts): boolean {
  if (kind === "flag") return true;
  const values = column ? distinctValues(column, table) : 0;
  const literal =
    /= \('(?:[^']|'')*'(::[\w."]+)?\)$/.test(sql) && /[SE]/.test(column?.category ?? "");
  return kind === "equal" && known && literal && values > 0 && values <= 10;
}

function conditionOf({ kind, key, sql }: Test): string {
  return kind === "flag"
    ? sql
    : `${key.sql} = ${/\(('.*')[^']*$/s.exec(sql.slice(key.sql.length))?.[1]}`;
}

function partOf({ key, opclass }: Test): IndexPart {
  return { sql: key.sql, expression: !key.column, opclass };
}

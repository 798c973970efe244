import type { Statement } from "../sql/parse.ts";
import { as, integerLiteral } from "../sql/tree.ts";

export interface Capped {
  sql: string;
  /** Characters put before the statement's own text. */
  prefix: number;
}

/**
 * Makes the server stop after `rows` rows. It is done with LIMIT because a limit in the protocol,
 * or a cursor, turns parallel query off. The newlines end a trailing comment.
 */
export function capRows({ node, text }: Statement, rows: number): Capped {
  const select = as(node, "SelectStmt");
  if (!select) return { sql: text, prefix: 0 };
  if (!select.limitCount) return { sql: `${text}\nlimit ${rows}`, prefix: 0 };

  const own = integerLiteral(select.limitCount) ?? Number.POSITIVE_INFINITY;
  if (own <= rows && select.limitOption !== "LIMIT_OPTION_WITH_TIES")
    return { sql: text, prefix: 0 };

  const opening = "select * from (";
  return { sql: `${opening}${text}\n) capped limit ${rows}`, prefix: opening.length };
}

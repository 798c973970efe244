import type { A_Indirection, ColumnRef, FuncCall, Node } from "libpg-query";
import { parseOne } from "../sql/parse.ts";
import { as, integerLiteral, lastName, stringLiteral, strings, walk } from "../sql/tree.ts";
import { sqlArguments } from "./functions.ts";

export interface FunctionUse {
  /** With its schema, where one is written. */
  name: string;
  /** Undefined for field notation, where `(x).name` and `alias.name` can both mean `name(x)`. */
  call?: FuncCall;
}

/** Everything in a tree that may call a function by name. */
export function functionsIn(tree: unknown): FunctionUse[] {
  const uses: FunctionUse[] = [];

  walk(tree, (key, value) => {
    if (key === "FuncCall") {
      const call: FuncCall = value;
      uses.push({ name: strings(call.funcname).join("."), call });
    } else if (key === "A_Indirection") {
      for (const name of strings((value as A_Indirection).indirection)) uses.push({ name });
    } else if (key === "ColumnRef") {
      for (const name of strings((value as ColumnRef).fields).slice(1)) uses.push({ name });
    }
  });
  return uses;
}

/** The queries that a call runs from its arguments. One that is not a literal is undefined. */
export function embeddedQueries({ name, call }: FunctionUse): (Node | undefined)[] {
  const args = call?.args ?? [];

  return sqlArguments(call ? lastName(call.funcname) : name, args.length)
    .filter((position) => integerLiteral(args[position]) === undefined)
    .map((position) => {
      const sql = stringLiteral(args[position]);
      // A cast to name or varchar(n) would cut the text after we had read it.
      const cast = as(args[position], "TypeCast");
      const uncut = !cast || lastName(cast.typeName?.names) === "text";
      return sql !== undefined && uncut ? parseOne(sql).node : undefined;
    });
}

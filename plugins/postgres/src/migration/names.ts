import type { Node, RangeVar, TypeName } from "libpg-query";
import { qualifiedName } from "../sql/names.ts";
import { as, relationsIn, stringLiteral, strings, walk } from "../sql/tree.ts";

export function typeKey(type: TypeName | undefined): string {
  return qualifiedName(...strings(type?.names).slice(-2)) + (type?.arrayBounds ? "[]" : "");
}

/** The parts of a name in DROP or COMMENT, which the parser gives as a list. */
export function partsOf(object: Node | undefined): string[] {
  return strings(
    as(object, "List")?.items ?? as(object, "TypeName")?.names ?? (object && [object]),
  );
}

export function relationAt(parts: readonly string[]): RangeVar {
  const [relname = "", schemaname] = parts.toReversed();
  return schemaname ? { schemaname, relname } : { relname };
}

/** The schemas of a SET search_path, which are none for a RESET. Undefined for anything else. */
export function pathSetBy(node: Node): string[] | undefined {
  const set = as(node, "VariableSetStmt");
  if (set?.name !== "search_path" && set?.kind !== "VAR_RESET_ALL") return undefined;
  return (set.args ?? []).map((schema) => stringLiteral(schema) ?? "");
}

export function relationsNamedIn(nodes: readonly Node[]): RangeVar[] {
  const listed = nodes
    .flatMap((node) => as(node, "DropStmt")?.objects ?? as(node, "CommentStmt")?.object ?? [])
    .map(partsOf);
  const indexes = nodes.flatMap((node) => as(node, "IndexStmt")?.idxname ?? []);

  return [
    ...relationsIn(nodes),
    ...listed.map(relationAt),
    // A trigger, policy, column or constraint is named after its table.
    ...listed.map((parts) => relationAt(parts.slice(0, -1))),
    ...indexes.map((relname) => ({ relname })),
  ];
}

export function typesIn(nodes: readonly Node[]): string[] {
  const found = nodes.flatMap((node) => {
    const domain = as(node, "AlterDomainStmt")?.typeName;
    return domain ? typeKey({ names: domain }) : [];
  });
  walk(nodes, (key, value) => {
    if ((key === "typeName" || key === "TypeName") && "names" in value && !("pct_type" in value))
      found.push(typeKey(value as TypeName));
  });
  return found;
}

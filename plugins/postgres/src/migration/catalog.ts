import type { Node, RangeVar, TypeName } from "libpg-query";
import { SIZE, type Size } from "../catalog/sizes.ts";
import type { Database } from "../connection/database.ts";
import { query } from "../connection/query.ts";
import { qualifiedName, relationName } from "../sql/names.ts";
import { as, findAll, lastName, relationsIn, strings, walk } from "../sql/tree.ts";

export interface Column {
  name: string;
  /** As Postgres prints it, with its length or precision. */
  type: string;
  typeId: string;
  notNull: boolean;
}

export interface Constraint {
  name: string;
  /** As in pg_constraint.contype. */
  type: string;
  valid: boolean;
  columns: string[];
  definition: string;
  references: string | null;
}

/** A relation as it will be when the script reaches a statement. Names are as SQL writes them. */
export interface Relation extends Size {
  name: string;
  kind: string;
  /** Made by the script itself, so nobody else can be using it. */
  isNew?: boolean;
  unlogged: boolean;
  /** For an index, its table. */
  table: string | null;
  parent: string | null;
  defaultPartition: string | null;
  columns: Column[];
  constraints: Constraint[];
  referencedBy: { table: string; columns: string[] }[];
  views: { name: string; columns: string[] }[];
}

export interface Type {
  /** A domain's base type, or the type itself. */
  baseId: string;
  /** A domain with a constraint. */
  constrained: boolean;
  /** The types whose stored bytes are valid as this one. */
  sameBytesAs: string[];
  usedBy: string[];
}

const names = (table: string, numbers: string): string =>
  `array(select attname from pg_attribute where attrelid = ${table} and attnum = any(${numbers}))`;

/** Those that are named, and their neighbours. Nothing here waits for a lock but a constraint's text. */
const RELATIONS = `
  with named as (select typed, to_regclass(typed)::oid as oid from unnest($1::text[]) typed),
  near as (select oid from named union select indrelid from pg_index join named on oid = indexrelid
    union select attrelid from pg_attribute, unnest($2::text[]) type where atttypid = to_regtype(type) and atttypid >= 16384),
  wanted as (select oid from near
    union select unnest(array[conrelid, confrelid]) from pg_constraint k join near on near.oid in (conrelid, confrelid)
    union select inhparent from pg_inherits join near on oid = inhrelid
    union select partdefid from pg_partitioned_table join near on oid = partrelid)
  select c.oid::regclass as name, array(select typed from named where named.oid = c.oid) as typed,
    c.relkind as kind, c.relpersistence = 'u' as unlogged, size.*,
    (select indrelid::regclass from pg_index where indexrelid = c.oid) as table,
    (select inhparent::regclass from pg_inherits where inhrelid = c.oid and c.relispartition) as parent,
    (select nullif(partdefid, 0)::regclass from pg_partitioned_table where partrelid = c.oid) as "defaultPartition",
    array(select json_build_object('name', attname, 'type', format_type(atttypid, atttypmod),
        'typeId', coalesce(nullif(typbasetype, 0), atttypid), 'notNull', attnotnull)
      from pg_attribute join pg_type t on t.oid = atttypid
      where attrelid = c.oid and attnum > 0 and not attisdropped) as columns,
    array(select json_build_object('name', conname, 'type', contype, 'valid', convalidated,
        'columns', ${names("c.oid", "conkey")}, 'references', nullif(confrelid, 0)::regclass,
        'definition', case when contype = 'c' then pg_get_constraintdef(oid) else '' end)
      from pg_constraint where conrelid = c.oid) as constraints,
    array(select json_build_object('table', conrelid::regclass, 'columns', ${names("c.oid", "confkey")})
      from pg_constraint where confrelid = c.oid and conparentid = 0) as "referencedBy",
    array(select json_build_object('name', ev_class::regclass, 'columns', ${names("c.oid", "numbers")})
      from (select ev_class, array_agg(refobjsubid) as numbers from pg_depend join pg_rewrite r on r.oid = objid
        where classid = 'pg_rewrite'::regclass and refclassid = 'pg_class'::regclass
          and refobjid = c.oid and ev_class <> c.oid group by 1) used) as views
  from wanted join pg_class c using (oid) ${SIZE}`;

const TYPES = `
  select typed, base as "baseId",
    t.typnotnull or exists (select from pg_constraint where contypid = t.oid) as constrained,
    array(select castsource from pg_cast where casttarget = base and castmethod = 'b') as "sameBytesAs",
    array(select distinct attrelid::regclass from pg_attribute join pg_class c on c.oid = attrelid
      where atttypid = t.oid and t.oid >= 16384 and relkind = 'r' and not attisdropped) as "usedBy"
  from unnest($1::text[]) typed join pg_type t on t.oid = to_regtype(typed),
    coalesce(nullif(t.typbasetype, 0), t.oid) base`;

const STEADY_FUNCTIONS = `
  select proname as name from pg_proc where proname = any($1) group by 1 having bool_and(provolatile <> 'v')`;

const ZONE = query<{ utc: boolean }>(
  `select current_setting('TimeZone') ~* '^(Etc/)?(UTC|UCT|GMT[+-]?0?|Zulu|Universal)$' as utc`,
);

/** What a script's statements need to know of the database. They update it as they go. */
export class Catalog {
  readonly types = new Map<string, Type>();
  /** Functions that are not volatile. */
  readonly steadyFunctions = new Set<string>();
  /** The names of the relations that the script has dropped so far. */
  readonly dropped = new Set<string>();
  version = 0;
  utc = false;
  private readonly relations = new Map<string, Relation>();

  static async read(database: Database, nodes: readonly Node[]): Promise<Catalog> {
    const types = [...new Set(typesIn(nodes))];
    const functions = new Set(findAll(nodes, "FuncCall").map(({ funcname }) => lastName(funcname)));
    const [relations, knownTypes, steady, [zone]] = await database.query(
      query<Relation & { typed: string[] }>(RELATIONS, [...new Set(namesIn(nodes))], types),
      query<Type & { typed: string }>(TYPES, types),
      query<{ name: string }>(STEADY_FUNCTIONS, [...functions]),
      ZONE,
    );

    const catalog = new Catalog();
    for (const relation of relations) catalog.add(relation, relation.name, ...relation.typed);
    for (const type of knownTypes) catalog.types.set(type.typed, type);
    for (const { name } of steady) catalog.steadyFunctions.add(name);
    catalog.version = (await database.server()).version;
    catalog.utc = zone?.utc ?? false;
    return catalog;
  }

  find(name: RangeVar | string | null | undefined): Relation | undefined {
    const text = typeof name === "string" ? name : relationName(name ?? undefined);
    return this.relations.get(text) ?? this.relations.get(text.replace(/^public\./, ""));
  }

  add(relation: Relation, ...aliases: string[]): void {
    for (const alias of aliases) this.relations.set(alias, relation);
  }

  /** Records a relation that the script creates, or a stand-in for one that we know only by name. */
  create(name: string, facts: Partial<Relation> = {}): Relation {
    const relation: Relation = {
      ...{ name, kind: "r", isNew: true, unlogged: false, rows: null, bytes: null, children: 0 },
      ...{ table: null, parent: null, defaultPartition: null },
      ...{ columns: [], constraints: [], referencedBy: [], views: [], ...facts },
    };
    this.add(relation, name, name.replace(/^public\./, ""));
    return relation;
  }

  remove(relation: Relation): void {
    this.dropped.add(relation.name);
    for (const [alias, each] of this.relations) if (each === relation) this.relations.delete(alias);
  }
}

export function typeKey(type: TypeName | undefined): string {
  return qualifiedName(...strings(type?.names).slice(-2)) + (type?.arrayBounds ? "[]" : "");
}

/** The parts of a name in DROP or COMMENT, which the parser gives as a list. */
export function partsOf(object: Node | undefined): string[] {
  return strings(
    as(object, "List")?.items ?? as(object, "TypeName")?.names ?? (object && [object]),
  );
}

function namesIn(nodes: readonly Node[]): string[] {
  const listed = nodes.flatMap(
    (node) => as(node, "DropStmt")?.objects ?? as(node, "CommentStmt")?.object ?? [],
  );
  // A trigger, policy, column or constraint is named after its table.
  const parts = listed.map(partsOf).flatMap((all) => [all.slice(-2), all.slice(0, -1).slice(-2)]);
  return [
    ...relationsIn(nodes).map(relationName),
    ...parts.map((each) => qualifiedName(...each)),
  ].filter(Boolean);
}

function typesIn(nodes: readonly Node[]): string[] {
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

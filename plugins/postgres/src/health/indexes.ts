import { type Check, OWN_RELATIONS } from "./check.ts";

const INDEXES = `${OWN_RELATIONS} join pg_index i on i.indexrelid = c.oid`;
const DROP = `format('DROP INDEX %s%s;',
  case when c.relkind = 'i' then 'CONCURRENTLY ' end, c.oid::regclass)`;

/** The first `count` key columns of index `i`, with all that decides how they sort. */
const keys = (i: string, count: string): string =>
  `(${["indkey::int2[]", "indclass::oid[]", "indcollation::oid[]", "indoption::int2[]"]
    .map((list) => `(${i}.${list})[0:${count} - 1]`)
    .join(", ")})`;

export const INDEX_CHECKS: Check[] = [
  {
    name: "invalid_indexes",
    why: "A build that failed left these. Writes may still pay for them, and no query uses them.",
    sql: `
      select 'warning' as severity,
        format('%s on %s', c.oid::regclass, indrelid::regclass) as evidence,
        case when c.relkind = 'I' then 'Attach an index for each partition.'
          when c.relname ~ '_cc(new|old)\\d*$' then ${DROP}
          else format('REINDEX INDEX CONCURRENTLY %s;', c.oid::regclass) end as fix
      from ${INDEXES} where not indisvalid
        and c.oid not in (select index_relid from pg_stat_progress_create_index
          where index_relid > 0)`,
  },
  {
    name: "duplicate_indexes",
    why: "Another index answers the same queries, and every write pays for both.",
    sql: `
      select 'warning' as severity, format('%s (%s) is covered by %s', c.oid::regclass,
        pg_size_pretty(c.bytes), other.indexrelid::regclass) as evidence, ${DROP} as fix
      from ${INDEXES}, lateral (
        select o.indexrelid from pg_index o join pg_class oc on oc.oid = o.indexrelid
        where o.indrelid = i.indrelid and o.indexrelid <> i.indexrelid and o.indisvalid
          and oc.relam = c.relam and ${keys("o", "i.indnkeyatts")} = ${keys("i", "i.indnkeyatts")}
          and i.indkey::int2[] <@ o.indkey::int2[]
          and pg_get_expr(o.indexprs, o.indrelid)
            is not distinct from pg_get_expr(i.indexprs, i.indrelid)
          and pg_get_expr(o.indpred, o.indrelid)
            is not distinct from pg_get_expr(i.indpred, i.indrelid)
          and (not i.indisunique or o.indisunique and o.indimmediate
            and o.indnkeyatts = i.indnkeyatts
            and to_jsonb(o) -> 'indnullsnotdistinct'
              is not distinct from to_jsonb(i) -> 'indnullsnotdistinct')
          and (o.indnatts > i.indnatts or o.indisunique > i.indisunique
            or o.indexrelid < i.indexrelid
            or exists (select from pg_constraint where conindid = o.indexrelid))
        order by o.indnatts desc, o.indisunique desc, o.indexrelid limit 1) other
      where i.indisvalid and not c.relispartition and not i.indisreplident
        and not exists (select from pg_constraint where conindid = c.oid)
      order by c.bytes desc, c.relname`,
  },
  {
    name: "unused_indexes",
    why:
      "No query on this server has used these. " +
      "Standbys count their own use, and a monthly job may need one.",
    sql: `
      select 'notice' as severity, format('%s on %s, %s, not scanned since %s', c.oid::regclass,
          indrelid::regclass, pg_size_pretty(c.bytes), coalesce(pg_stat_get_db_stat_reset_time(
            (select oid from pg_database where datname = current_database()))::date::text,
            'statistics began')) as evidence, ${DROP} as fix
      from ${INDEXES}
      where pg_stat_get_numscans(c.oid) = 0 and c.bytes >= 2 ^ 20 and indisvalid and not indisunique
        and not indisexclusion and not c.relispartition and not exists (select from pg_constraint
          where conrelid = indrelid and contype = 'f' and indkey[0] = any(conkey))
      order by c.bytes desc`,
  },
  {
    name: "unindexed_foreign_keys",
    why: "Each delete or key change in the referenced table scans these tables, and so may joins.",
    sql: `
      select case when c.reltuples >= 10000 then 'warning' else 'notice' end as severity,
        format('%s (%s) references %s%s', c.oid::regclass, key.columns, confrelid::regclass,
          case when c.reltuples >= 0 then ', ~' || c.reltuples::int8 || ' rows' end) as evidence,
        case when c.relkind = 'p'
          then format('Index (%s) on each partition concurrently, then on %s.',
            key.columns, c.oid::regclass)
          else format('CREATE INDEX CONCURRENTLY ON %s (%s);', c.oid::regclass,
            key.columns) end as fix
      from ${OWN_RELATIONS} join pg_constraint k on k.conrelid = c.oid,
        lateral (select string_agg(quote_ident(attname), ', '
          order by array_position(conkey, attnum))
          as columns from pg_attribute where attrelid = c.oid and attnum = any(conkey)) key
      where contype = 'f' and conparentid = 0 and not exists (
        select from pg_index where indrelid = c.oid and indisvalid
          and (indpred is null
            or pg_get_expr(indpred, indrelid) = '(' || key.columns || ' IS NOT NULL)')
          and (indkey::int2[])[0:least(cardinality(conkey), indnkeyatts) - 1] <@ conkey
          and (indnkeyatts >= cardinality(conkey) or indisunique))
      order by c.reltuples desc, c.relname, conname`,
  },
  {
    name: "index_bloat",
    why: "By an estimate from column widths, these B-trees are mostly empty space.",
    sql: `
      select 'warning' as severity, format('%s is %s and needs about %s', c.oid::regclass,
          pg_size_pretty(c.bytes), pg_size_pretty(need::int8)) as evidence,
        format('REINDEX INDEX CONCURRENTLY %s;', c.oid::regclass) as fix
      from ${INDEXES} join pg_class t on t.oid = indrelid, lateral (
        select c.reltuples * (sum(avg_width) + 16) / 0.9 as need
        from pg_attribute join pg_stats s using (attname)
        where attrelid = t.oid and attnum = any(indkey) and not inherited
          and (s.schemaname, s.tablename) = (c.nspname, t.relname)
        having count(*) = indnatts) estimate
      where c.relam = 403 and c.bytes >= 10 * 2 ^ 20 and c.reltuples >= 0 and c.bytes > 3 * need
      order by c.bytes - need desc`,
  },
];

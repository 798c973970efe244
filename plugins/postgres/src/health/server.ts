import type { Check } from "./check.ts";

const WAL_POSITION = `
  case when pg_is_in_recovery() then pg_last_wal_replay_lsn() else pg_current_wal_lsn() end`;
const LAG_BYTES = 16 * 2 ** 20;

export const SERVER_CHECKS: Check[] = [
  {
    name: "connections",
    why: "At the limit, new clients are refused.",
    sql: `
      select case when used >= 0.95 * allowed then 'critical' else 'warning' end as severity,
        format('%s of %s connections are in use, %s of them idle', used, allowed, idle) as evidence,
        'Shrink the clients'' pools or put PgBouncer in front, before raising max_connections.'
          as fix
      from (select count(*) as used, count(*) filter (where state = 'idle') as idle,
          current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int as allowed
        from pg_stat_activity
        where datid is not null and usesysid is not null
          and coalesce(backend_type, 'client backend') = 'client backend') s
      where used >= 0.8 * allowed`,
  },
  {
    name: "long_transactions",
    why:
      "These keep their locks, and vacuum can remove nothing newer. " +
      "Ending one loses its work; see list_activity first.",
    sql: `
      select 'warning' as severity,
        format('session %s of %s: %s, open for %s, %s transactions old', pid,
          usename, state, date_trunc('second', now() - xact_start), coalesce(age, 0)) as evidence,
        format('SELECT pg_terminate_backend(%s);', pid) as fix
      from pg_stat_activity, greatest(age(backend_xid), age(backend_xmin)) age
      where backend_type = 'client backend' and pid <> pg_backend_pid()
        and (xact_start < now() - interval '5 minutes'
          or state like 'idle in transaction%' and age > 50000)
      union all
      select 'warning', format('prepared transaction %L of %s, since %s', gid, owner,
        prepared::timestamp(0)),
        format('COMMIT PREPARED %L; or ROLLBACK PREPARED %1$L;', gid)
      from pg_prepared_xacts
      where prepared < now() - interval '5 minutes' or age(transaction) > 50000`,
  },
  {
    name: "blocked_queries",
    why: "These have waited over a second for a lock.",
    sql: `
      select 'warning' as severity, format('session %s has waited %s for %s', pid,
          date_trunc('second', now() - query_start),
          array_to_string(pg_blocking_pids(pid), ', ')) as evidence,
        'list_activity shows the blocker.' as fix
      from pg_stat_activity
      where wait_event_type = 'Lock' and query_start < now() - interval '1 second'
      order by query_start`,
  },
  {
    name: "replication_lag",
    why: "Reads there are stale, and a failover would be slow or lose data.",
    sql: `
      select case when bytes > 2 ^ 30 then 'critical' else 'warning' end as severity,
        format('%s is %s behind', name, pg_size_pretty(bytes)) as evidence,
        'On the standby, look for paused replay, long queries, and slow disk or network.' as fix
      from (
        select format('the standby %s (%s)', application_name,
          coalesce(host(client_addr), 'local')) as name,
          ${WAL_POSITION} - replay_lsn as bytes, replay_lag as delay from pg_stat_replication
        union all
        select 'replay on this standby', pg_last_wal_receive_lsn() - pg_last_wal_replay_lsn(), null
        where pg_is_in_recovery()) lag
      where bytes > ${LAG_BYTES} or bytes > 0 and delay > interval '1 minute' order by bytes desc`,
  },
  {
    name: "idle_slots",
    why:
      "A slot that nobody reads keeps WAL until the disk is full. " +
      "Dropping it forces its consumer to start over.",
    sql: `
      select case when bytes > 2 ^ 30 then 'critical' else 'warning' end as severity,
        format('%s (%s) is inactive and keeps %s', slot_name, slot_type,
          pg_size_pretty(coalesce(bytes, 0))) as evidence,
        format('Restart its consumer, or SELECT pg_drop_replication_slot(%L);', slot_name) as fix
      from pg_replication_slots, lateral (select ${WAL_POSITION} - restart_lsn as bytes) kept
      where not active order by bytes desc nulls last`,
  },
  {
    name: "cache",
    why:
      "Many reads miss shared buffers. " +
      "The system's own cache may still serve them, and analytics always looks like this.",
    sql: `
      select 'notice' as severity,
        format('%s%% of %s page reads were hits, with shared_buffers = %s',
          floor(100.0 * blks_hit / (blks_hit + blks_read)), blks_hit + blks_read,
          current_setting('shared_buffers')) as evidence,
        'Find the scans with top_queries by=io, before adding memory.' as fix
      from pg_stat_database
      where datname = current_database() and blks_read > 10000 and blks_hit < 19 * blks_read`,
  },
];

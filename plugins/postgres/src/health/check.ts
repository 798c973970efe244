import { USER_SCHEMA } from "../catalog/sizes.ts";

export const SEVERITIES = ["critical", "warning", "notice"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Check {
  name: string;
  /** Why it matters, and what to weigh before the fix. */
  why: string;
  /** Returns `severity`, `evidence` and `fix` for each case, the worst first. */
  sql: string;
}

/** The user's own relations, as `c`. Those that belong to an extension are not theirs to fix. */
export const OWN_RELATIONS = `(
  select c.*, n.nspname, c.relpages::int8 * current_setting('block_size')::int as bytes
  from pg_class c join pg_namespace n on n.oid = c.relnamespace
  where ${USER_SCHEMA} and not exists (select from pg_depend
    where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')) c`;

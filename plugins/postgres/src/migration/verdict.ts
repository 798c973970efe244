import { relationName } from "../sql/names.ts";
import type { Catalog, Reference, Relation } from "./catalog.ts";
import { isStronger, type Lock } from "./locks.ts";

/** What happens to a table's rows while it is locked, from the least work to the most. */
const WORKS = ["scanned", "emptied", "dropped", "rewritten"] as const;
export type Work = (typeof WORKS)[number];

export interface Touch {
  lock: Lock;
  work?: Work | undefined;
}

/** What one statement would do. The rules fill it in. */
export class Verdict {
  readonly touched = new Map<Relation, Touch>();
  readonly losses: string[] = [];
  readonly risks: { risk: string; safe: string }[] = [];
  readonly tips = new Set<string>();
  readonly missing = new Set<string>();
  /** Its effects are in code that we do not read. */
  opaque = false;

  constructor(readonly catalog: Catalog) {}

  /** Returns the relation, if it exists by then. */
  lock(name: Reference, lock: Lock, work?: Work): Relation | undefined {
    const relation = this.catalog.find(name);
    if (!relation) {
      if (name) this.missing.add(typeof name === "string" ? name : relationName(name));
      return undefined;
    }

    const before = this.touched.get(relation);
    this.touched.set(relation, {
      lock: before && isStronger(before.lock, lock) ? before.lock : lock,
      work: WORKS.findLast((each) => each === work || each === before?.work),
    });
    return relation;
  }

  /** For what a cascade reaches, which the catalog may know only by name. */
  reach(name: string, work: Work): Relation | undefined {
    const relation =
      this.catalog.find(name) ?? this.catalog.create(undefined, { name, isNew: false });
    return this.lock(relation, "ACCESS EXCLUSIVE", work);
  }

  /** A danger to those who use the table. There is none for a table that the script itself made. */
  risk(table: Relation | undefined, risk: string, safe: string): void {
    if (!table?.isNew) this.risks.push({ risk, safe });
  }

  lose(table: Relation | undefined, what: string): void {
    if (!table?.isNew) this.losses.push(what);
  }
}

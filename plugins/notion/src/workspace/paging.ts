import { takeLines } from "@mcp-lanes/shared";
import type { List } from "../api/types.ts";
import { type Cursors, cursorsFor } from "../text/cursor.ts";

interface Listing<T> {
  /** The arguments that shape the list. A cursor is good only for the same ones. */
  scope: unknown;
  cursor: string | undefined;
  budget: number;
  limit?: number;
  /** One of Notion's pages, which need hold no more than `size` items. */
  fetch(cursor: string | undefined, size: number): Promise<List<T>>;
  /** One text for each item. */
  render(items: T[]): Promise<string[]> | string[];
}

export interface Shown {
  lines: string[];
  /** The note that says how to get the rest. */
  more: string | false;
  /** Notion ended the list before its real end. */
  incomplete: boolean;
}

/** Fills the budget from a list that Notion gives in pages, and can stop in the middle of one. */
export async function showList<T>(listing: Listing<T>): Promise<Shown> {
  const cursors: Cursors<[string, number]> = cursorsFor(listing.scope);
  const limit = listing.limit ?? Number.POSITIVE_INFINITY;
  let [from, skip] = listing.cursor ? cursors.read(listing.cursor) : ["", 0];
  let room = listing.budget;
  const lines: string[] = [];

  for (;;) {
    const wanted = limit - lines.length;
    const page = await listing.fetch(from || undefined, Math.min(100, skip + wanted));
    const rendered = await listing.render(page.results.slice(skip, skip + wanted));
    const fitting = takeLines(rendered, room);
    // An item that is larger than the whole budget must not block the ones after it.
    const taken = lines.length + fitting.length === 0 ? rendered.slice(0, 1) : fitting;

    for (const line of taken) {
      lines.push(line);
      room -= line.length + 1;
    }

    skip += taken.length;
    const exhausted = skip >= page.results.length;
    if (exhausted) {
      const incomplete = page.request_status?.type === "incomplete";
      if (!page.next_cursor) return { lines, more: false, incomplete };
      [from, skip] = [page.next_cursor, 0];
    }
    if (!exhausted || lines.length >= limit || room <= 0) {
      return { lines, more: cursors.more([from, skip]), incomplete: false };
    }
  }
}

/** A list that is already whole. */
export function listOf<T>(results: T[]): List<T> {
  return { results, next_cursor: null };
}

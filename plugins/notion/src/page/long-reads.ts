const KEEP_MS = 5 * 60_000;
const MAX_KEPT = 4;

export interface Reading {
  summary: string;
  text: string;
  /** The table of headings, for a text that does not fit in one result. */
  outline: string[];
  notes: (string | false)[];
}

/**
 * The last few texts that did not fit in one result. Notion sends a page only whole, so without
 * these every cursor would download all of it again. A call without a cursor never looks here.
 */
export class LongReads {
  private readonly kept = new Map<string, { reading: Reading; until: number }>();

  get(key: string): Reading | undefined {
    const entry = this.kept.get(key);
    return entry && entry.until > Date.now() ? entry.reading : undefined;
  }

  keep(key: string, reading: Reading): void {
    this.kept.delete(key);
    this.kept.set(key, { reading, until: Date.now() + KEEP_MS });
    for (const oldest of [...this.kept.keys()].slice(0, -MAX_KEPT)) this.kept.delete(oldest);
  }
}

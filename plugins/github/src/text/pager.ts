import { type Cell, formatRow, hashOf, plural, type Reply, ToolError } from "@mcp-lanes/shared";
import { startThatFits, widthOf } from "./visible.ts";

/** A piece of a long answer. Its text is made only when a page reaches it. */
export interface Section {
  /** Heads the section when a page starts in its middle. */
  name: string;
  text: string | (() => string | Promise<string>);
}

export interface Page {
  data: string;
  /** How many sections have been shown whole, earlier pages included. */
  done: number;
  /** How to go on, unless this is the last page. */
  next: string | undefined;
}

interface Paging {
  cursor: string | undefined;
  budget: number;
  /** What the positions depend on. A cursor is refused once this has changed. */
  version: unknown;
  /** After this time no further section is started, so a slow page is short instead of late. */
  until?: number;
}

/** One page of a long answer. A cursor is a position in the text, so nothing is ever skipped. */
export async function pageOf(sections: readonly Section[], paging: Paging): Promise<Page> {
  const stamp = hashOf("sha256", JSON.stringify([paging.version])).slice(0, 6);
  let [index, offset] = positionOf(paging.cursor, stamp, sections.length);
  const parts: string[] = [];
  let room = paging.budget;

  for (let section = sections[index]; section; section = sections[++index]) {
    if (parts.length > 0 && Date.now() > (paging.until ?? Number.POSITIVE_INFINITY)) break;

    const whole = typeof section.text === "string" ? section.text : await section.text();
    const heading = offset > 0 ? `${startThatFits(section.name, room / 3)} (continued)\n` : "";
    const rest = whole.slice(offset);
    const start = startThatFits(rest, room - widthOf(heading));

    if (start.length < rest.length) {
      // A section is split only when that fills a good part of the page.
      if (parts.length > 0 && room < paging.budget / 4) break;

      const lineEnd = start.lastIndexOf("\n");
      if (lineEnd <= 0 && parts.length > 0) break;
      parts.push(heading + (lineEnd > 0 ? start.slice(0, lineEnd) : start));
      offset += lineEnd > 0 ? lineEnd + 1 : start.length;
      break;
    }

    parts.push(heading + rest);
    room -= widthOf(heading + rest) + 1;
    offset = 0;
  }

  const next = index < sections.length ? goOn(`${index}.${offset}.${stamp}`) : undefined;
  return { data: parts.join("\n"), done: index, next };
}

function positionOf(cursor: string | undefined, stamp: string, count: number): [number, number] {
  if (cursor === undefined) return [0, 0];

  const [, index, offset, given] = /^"?(\d{1,9})\.(\d{1,12})\.(\w{6})"?$/.exec(cursor) ?? [];
  if (given === undefined) throw badCursor();
  if (given === stamp && Number(index) < count) return [Number(index), Number(offset)];
  throw new ToolError(
    "The content has changed since that cursor was given, or the other arguments have. " +
      "Start again without `cursor`.",
  );
}

export const ROWS_PER_PAGE = 30;

interface Listing {
  /** What a row is, in the singular and the plural. */
  noun: [string, string];
  where: string;
  header: string[];
  fetch(paging: { page: number; per_page: number }): Promise<{
    rows: Cell[][];
    more: boolean;
    notes?: (string | false)[];
  }>;
}

/** One page of one of GitHub's lists, as a table. */
export async function listPage(
  listing: Listing,
  cursor: string | undefined,
  budget: number,
): Promise<Reply> {
  const position = /^"?([1-9]\d{0,5})(?:\.(\d{1,3}))?"?$/.exec(cursor ?? "1");
  if (!position) throw badCursor();

  const [page, skip] = [Number(position[1]), Number(position[2] ?? 0)];
  const { rows, more, notes = [] } = await listing.fetch({ page, per_page: ROWS_PER_PAGE });

  const lines = [formatRow(listing.header)];
  let room = budget - widthOf(lines.join(""));
  for (const line of rows.slice(skip).map(formatRow)) {
    room -= widthOf(line) + 1;
    if (room < 0 && lines.length > 1) break;
    lines.push(line);
  }

  const count = lines.length - 1;
  const next = skip + count < rows.length ? `${page}.${skip + count}` : more && `${page + 1}`;
  return {
    summary: `${plural(count, ...listing.noun)} ${listing.where}${next ? " on this page" : ""}.`,
    data: count > 0 ? lines.join("\n") : "",
    notes: [...notes, next && goOn(next)],
  };
}

function goOn(cursor: string): string {
  return `There is more: repeat the call with cursor "${cursor}".`;
}

function badCursor(): ToolError {
  return new ToolError("That is not a cursor from this tool. Copy it exactly, or leave it out.");
}

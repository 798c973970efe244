import { formatRow, type Reply } from "@mcp-lanes/shared";
import type { Notion } from "../api/client.ts";
import { optional } from "../api/errors.ts";
import type { Block } from "../api/types.ts";
import { shortId } from "../workspace/links.ts";
import { listOf, showList } from "../workspace/paging.ts";
import { blockKind, blockText, hasBlocksInside } from "./block-text.ts";
import { findSection } from "./sections.ts";

/** Each block with children costs a request to open. */
const MAX_OPENED = 25;
const HEADER = formatRow(["id", "level", "type", "text"]);
const UNOPENED = " (+ more inside)";

/** A page's blocks with their ids, which Notion's Markdown does not have. */
export async function listBlocks(
  { notion, budget }: { notion: Notion; budget: number },
  page: string,
  { section, cursor }: { section?: string; cursor?: string },
): Promise<Reply> {
  let opened = 0;

  const describe = async (block: Block, level: number, room: number): Promise<string> => {
    const row = (mark: string): string =>
      formatRow([shortId(block.id), level, blockKind(block) + mark, blockText(block)]);
    if (!hasBlocksInside(block)) return row("");

    const inside =
      opened++ < MAX_OPENED && (await optional(notion.list<Block>(`blocks/${block.id}/children`)));
    if (!inside || inside.next_cursor) return row(UNOPENED);

    const lines = [row("")];
    for (const child of inside.results) lines.push(await describe(child, level + 1, room));
    const text = lines.join("\n");
    return text.length < room ? text : row(UNOPENED);
  };

  const { lines, more } = await showList<Block>({
    scope: ["blocks", page, section],
    cursor,
    budget: budget - HEADER.length,
    async fetch(from) {
      if (!section) return notion.list(`blocks/${page}/children`, from);
      const { heading, parent, blocks } = await findSection(notion, page, section);
      return listOf(parent === heading.id ? [heading] : [heading, ...blocks]);
    },
    async render(blocks) {
      const texts: string[] = [];
      for (const block of blocks) texts.push(await describe(block, 1, budget - HEADER.length));
      return texts;
    },
  });

  if (lines.length === 0) return "It has no blocks.";
  const unopened = lines.some((line) => line.includes(UNOPENED));
  return {
    data: [HEADER, ...lines].join("\n"),
    notes: [unopened && "To list what is inside a block, pass its id as `page`.", more],
  };
}

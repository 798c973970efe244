import { toolsFor } from "@mcp-lanes/shared";
import type { LRUCache } from "lru-cache";
import type { Notion } from "./api/client.ts";
import type { Queues } from "./api/queues.ts";
import type { Reading } from "./page/reading.ts";
import type { People } from "./workspace/people.ts";
import type { Titles } from "./workspace/titles.ts";

export interface Context {
  notion: Notion;
  people: People;
  titles: Titles;
  /** Notion sends a page only whole, so without these each cursor would download it again. */
  longReads: LRUCache<string, Reading>;
  /**
   * The blocks that this process has added, each with the start of its append. When an answer is
   * lost, the same text from an earlier append must not be taken for the one in doubt.
   */
  ownBlocks: LRUCache<string, number>;
  queues: Queues;
}

export const defineTool = toolsFor<Context>();

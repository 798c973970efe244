import { toolsFor } from "@mcp-lanes/shared";
import type { Notion } from "./api/client.ts";
import type { Queues } from "./api/queues.ts";
import type { OwnBlocks } from "./append/own-blocks.ts";
import type { LongReads } from "./page/long-reads.ts";
import type { People } from "./workspace/people.ts";
import type { Titles } from "./workspace/titles.ts";

export interface Context {
  notion: Notion;
  people: People;
  titles: Titles;
  longReads: LongReads;
  ownBlocks: OwnBlocks;
  queues: Queues;
}

export const defineTool = toolsFor<Context>();

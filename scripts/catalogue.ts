import { fileURLToPath } from "node:url";
import { lanes as github } from "../plugins/github/src/lanes.ts";
import { lanes as notion } from "../plugins/notion/src/lanes.ts";
import { lanes as postgres } from "../plugins/postgres/src/lanes.ts";
import type { Lane } from "../shared/src/lane.ts";
import { COMMON_SETTINGS } from "../shared/src/settings/common.ts";
import { Settings } from "../shared/src/settings/settings.ts";
import { listTool, toolsOfLane } from "../shared/src/tool/catalogue.ts";
import type { JsonSchema } from "../shared/src/tool/schema.ts";
import type { Effect } from "../shared/src/tool/tool.ts";

export const LANES: Lane[] = [...postgres, ...github, ...notion];

/** What other programs rely on in one server. */
export interface Contract {
  settings: string[];
  tools: Record<string, { effect: Effect; input: JsonSchema }>;
}

export function contractOf(lane: Lane): Contract {
  const tools = toolsOfLane(lane).map((tool) => [
    tool.name,
    { effect: tool.effect, input: listTool(tool, new Settings({})).inputSchema },
  ]);
  return {
    settings: [...lane.settings, ...COMMON_SETTINGS].map(({ name }) => name),
    tools: Object.fromEntries(tools),
  };
}

export function snapshotPath({ name }: Lane): string {
  return fileURLToPath(new URL(`../test/schemas/${name}.json`, import.meta.url));
}

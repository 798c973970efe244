import { applyRules, type Finding } from "../finding.ts";
import type { Setup } from "../setup/setup.ts";
import { offeredTools } from "./catalogue.ts";
import type { Probe } from "./probe.ts";
import { BODY_RULES } from "./rules/body.ts";
import { FRONTMATTER_RULES } from "./rules/frontmatter.ts";
import { REACH_RULES } from "./rules/reach.ts";
import { checkServers } from "./rules/servers.ts";
import { TOOL_NAME_RULES } from "./rules/tool-names.ts";

const RULES = { ...FRONTMATTER_RULES, ...TOOL_NAME_RULES, ...REACH_RULES, ...BODY_RULES };
const ORDER = ["error", "warning", "note"];

/** Everything that is wrong with a set-up whose servers have been tried, the worst first. */
export function diagnose(setup: Setup, probes: readonly Probe[], knowsServers: boolean): Finding[] {
  const context = { ...setup, probes, tools: offeredTools(probes), knowsServers };
  const ofDefinitions = setup.definitions.flatMap((definition) =>
    applyRules(RULES, { file: definition.file, line: 1 }, definition, context).sort(
      (a, b) => a.line - b.line,
    ),
  );

  const all = [...setup.findings, ...checkServers(probes), ...ofDefinitions];
  const distinct = new Map(all.map((finding) => [JSON.stringify(finding), finding]));
  return [...distinct.values()].sort(
    (a, b) => ORDER.indexOf(a.severity) - ORDER.indexOf(b.severity),
  );
}

import { formatBytes, formatCount, plural } from "@mcp-lanes/shared";
import type { Advice } from "./advise.ts";
import { formatDdl, type Suggestion } from "./suggestion.ts";

export function formatAdvice(advice: Advice): string[] {
  const { suggestions, remarks } = advice;
  const taken = new Set<string>();
  if (suggestions.length === 0) {
    return [
      remarks.length > 0
        ? "No new index would help the query as it is written."
        : "No new index would help.",
      ...remarks,
    ];
  }

  const lines = suggestions.flatMap((each) => [
    ...formatStatements(each, advice, taken),
    ` -- ${formatGain(each, advice)}`,
  ]);
  return [...lines, ...remarks];
}

export function formatStatements(
  suggestion: Suggestion,
  { extensions }: Advice,
  taken: Set<string>,
): string[] {
  const trigram = suggestion.shape.parts.some(({ opclass }) => opclass === "gin_trgm_ops");
  const schema = extensions.get("pg_trgm");
  if (!trigram) return formatDdl(suggestion, taken);
  if (!schema) return ["CREATE EXTENSION IF NOT EXISTS pg_trgm;", ...formatDdl(suggestion, taken)];

  const opclass = `${schema === "public" ? "" : `${schema}.`}gin_trgm_ops`;
  const parts = suggestion.shape.parts.map((part) => ({ ...part, opclass }));
  return formatDdl({ ...suggestion, shape: { ...suggestion.shape, parts } }, taken);
}

export function formatGain({ bytes, before, after, shape }: Suggestion, advice: Advice): string {
  const { cost, provenCost, suggestions } = advice;

  if (bytes !== undefined && provenCost !== undefined) {
    const together =
      suggestions.filter((each) => each.bytes !== undefined).length > 1 ? " with the others" : "";
    return (
      "proven with hypopg: " +
      `cost ${formatCount(cost)} → ${formatCount(provenCost)}${together}; ` +
      `about ${formatBytes(bytes)}`
    );
  }
  const why =
    shape.method !== "btree"
      ? `hypopg cannot try ${shape.method.toUpperCase()}`
      : advice.extensions.has("hypopg")
        ? "it works with a GIN index"
        : "CREATE EXTENSION hypopg would prove it";
  return (
    `unproven (${why}): by the statistics, ` +
    `~${plural(Math.round(after), "row")} read instead of ~${formatCount(before)}`
  );
}

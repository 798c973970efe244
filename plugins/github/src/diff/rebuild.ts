import { structuredPatch } from "diff";

/** The search for the shortest diff takes time as the square of this. */
const MAX_EDITS = 5000;

/** A patch in GitHub's form, for two texts that GitHub would not compare. */
export function rebuildPatch(before: string, after: string): string {
  const options = { context: 3, maxEditLength: MAX_EDITS };
  const shortest = before && after && structuredPatch("", "", before, after, "", "", options);
  if (!shortest) return replacement(before, after);

  return shortest.hunks
    .flatMap(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines])
    .join("\n");
}

/** All that lies between the common start and the common end, as one change. */
function replacement(before: string, after: string): string {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  let start = 0;
  while (start < old.length && old[start] === fresh[start]) start++;
  while (Math.min(old.length, fresh.length) > start && old.at(-1) === fresh.at(-1)) {
    old.pop();
    fresh.pop();
  }

  const signed = (sign: string) => (line: string) =>
    sign + (line.endsWith("\n") ? line.slice(0, -1) : `${line}\n\\ No newline at end of file`);
  const lines = [...old.slice(start).map(signed("-")), ...fresh.slice(start).map(signed("+"))];
  return lines.length === 0 ? "" : `@@ -${start + 1} +${start + 1} @@\n${lines.join("\n")}`;
}

function linesOf(text: string): string[] {
  return text === "" ? [] : text.split(/(?<=\n)/);
}

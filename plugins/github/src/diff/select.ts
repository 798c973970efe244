import { ToolError } from "@mcp-lanes/shared";
import picomatch from "picomatch";

/** Each wildcard multiplies the time that a failing match can take. */
const MAX_WILDCARDS = 5;

/** A test for paths. A pattern is a file, a folder or a glob, and one after `!` excludes. */
export function pathFilter(patterns: readonly string[]): (path: string) => boolean {
  const wanted = patterns.filter((pattern) => !pattern.startsWith("!")).map(matcher);
  const unwanted = patterns.filter((p) => p.startsWith("!")).map((p) => matcher(p.slice(1)));

  return (path) =>
    (wanted.length === 0 || wanted.some((matches) => matches(path))) &&
    !unwanted.some((matches) => matches(path));
}

function matcher(given: string): (path: string) => boolean {
  const pattern = given.replace(/^\.?\//, "").replace(/\/$/, "");
  if (pattern === "" || pattern === ".") return () => true;
  if ((pattern.match(/\*+|\{/g)?.length ?? 0) > MAX_WILDCARDS) {
    throw new ToolError(`A glob may have ${MAX_WILDCARDS} wildcards. Use several simpler ones.`);
  }

  // Brackets and parentheses are common in real names, as in app/(shop)/[id]/page.tsx.
  const literal = pattern.replace(/[()[\]+|\\"]/g, "\\$&");
  const options = { dot: true, nonegate: true, noextglob: true, windows: false };
  const glob = picomatch(pattern.includes("/") ? literal : `**/${literal}`, options);
  return (path) => path === pattern || path.startsWith(`${pattern}/`) || glob(path);
}

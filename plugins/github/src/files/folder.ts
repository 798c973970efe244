import { formatBytes, plural, type Reply, ToolError, takeLines } from "@mcp-lanes/shared";
import { showPath } from "../text/words.ts";
import type { Context } from "../tool.ts";
import { kindOf, resolveCommit, Tree, type TreeEntry } from "./git.ts";
import type { Located } from "./locate.ts";

/** Lists a folder from git's tree, since the contents route stops at 1,000 and knows no modes. */
export async function showFolder(
  { api, budget }: Context,
  { repo, ref, path, name, from, to }: Located,
  recursive = false,
): Promise<Reply> {
  const folder = await new Tree(api, repo, await resolveCommit(api, repo, ref)).entry(path);
  if (!folder) throw new ToolError(`There is no ${name}.`);

  const { tree, truncated } = await api.get("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", {
    ...repo,
    tree_sha: folder.sha,
    recursive: recursive ? "1" : undefined,
  });
  const entries = tree.filter((entry) => !recursive || entry.type !== "tree");
  const wanted = entries.slice(from - 1, to);
  const rows = takeLines(wanted.map(formatEntry), budget);

  return {
    summary: `${name} is a folder with ${plural(entries.length, "entry", "entries")}.`,
    data: rows.join("\n"),
    notes: [
      truncated && "GitHub cut this tree short. List its folders one at a time.",
      rows.length < wanted.length &&
        `There is more: repeat the call with start_line ${from + rows.length}.`,
    ],
  };
}

function formatEntry(entry: TreeEntry): string {
  const [path, kind] = [showPath(entry.path), kindOf(entry)];
  if (kind === "folder") return `${path}/`;
  if (kind === "symlink" || kind === "submodule") return `${path}\t${kind}`;
  return `${path}\t${formatBytes(entry.size ?? 0)}${kind === "executable" ? ", executable" : ""}`;
}

import { ToolError } from "@mcp-lanes/shared";
import type { RepoList } from "../access/repos.ts";

const SCOPE = /(?<![^\s(])(repo|org|user|owner):"?([^\s")]+)/gi;

/**
 * Points a query at GITHUB_REPOS. This only saves the search from being wasted: what confines it
 * is that results from elsewhere are dropped.
 */
export function withinRepos(query: string, repos: RepoList, oneScopeOnly: boolean): string {
  if (!repos.confined) return query;

  const scopes = [...query.matchAll(SCOPE)];
  for (const [, kind = "", name = ""] of scopes) {
    repos.assertHas(kind.toLowerCase() === "repo" ? name : `${name}/*`);
  }
  if (scopes.length > 0) return query;

  // Issue search joins several scopes with AND or with OR, depending on GitHub's version.
  if (oneScopeOnly && repos.entries.length > 1) {
    throw new ToolError(
      `Search one of ${repos} at a time: give \`repo\`, or org:name in the query.`,
    );
  }
  const qualifiers = repos.entries.map((entry) =>
    entry.endsWith("/*") ? `user:${entry.slice(0, -2)}` : `repo:${entry}`,
  );
  return [query, ...qualifiers].join(" ");
}

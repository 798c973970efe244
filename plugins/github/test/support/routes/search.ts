import { type Incoming, invalid, on, paged } from "../route.ts";
import { commitsJson, issueJson } from "../shapes.ts";
import { REPO } from "../world.ts";
import { repositoryJson } from "./code.ts";

const repository = { full_name: REPO };

/** The query without its qualifiers. */
const wordsOf = (q: string) =>
  q
    .replace(/\b\w+:\S+/g, "")
    .trim()
    .toLowerCase();

function results(all: unknown[], request: Incoming) {
  return paged(all, request, (items) => ({
    total_count: all.length,
    incomplete_results: false,
    items,
  }));
}

export const searchRoutes = [
  on("GET /search/issues", ({ q }, request) => {
    if (!/\bis:(issue|pr|pull-request)\b/.test(q))
      throw invalid("Query must include 'is:issue' or 'is:pull-request'");

    const matching = request.world.issues.filter(
      ({ title, body, pull }) =>
        Boolean(pull) === /\bis:p/.test(q) && `${title} ${body}`.toLowerCase().includes(wordsOf(q)),
    );
    return results(
      matching.map((issue) => ({ ...issueJson(issue), body: issue.body ?? undefined })),
      request,
    );
  }),

  on("GET /search/code", ({ q }, request) => {
    const hits = request.world.git.attempt(["grep", "-izFI", "-e", wordsOf(q), "main"]) ?? "";
    const withText = request.headers.accept?.includes("text-match");
    const items = [...hits.matchAll(/^main:(.+)\0(.*)$/gm)].map(([, path, fragment]) => ({
      repository,
      path,
      text_matches: withText ? [{ fragment }] : undefined,
    }));
    return results(items, request);
  }),

  on("GET /search/commits", ({ q }, request) => {
    const commits = commitsJson(request.world, ["main"]);
    const matching = commits.filter(({ commit }) =>
      commit.message.toLowerCase().includes(wordsOf(q)),
    );
    return results(
      matching.map((commit) => ({ ...commit, repository })),
      request,
    );
  }),

  on("GET /search/repositories", ({ q }, request) =>
    results(REPO.includes(wordsOf(q)) ? [repositoryJson] : [], request),
  ),
];

import { plural } from "@mcp-lanes/shared";
import * as z from "zod";
import { noteIn } from "../client/failure.ts";
import { commentSection, readComments } from "../issues/issue.ts";
import { readReviews } from "../review/pull.ts";
import { verdictOf } from "../review/summary.ts";
import {
  formatThread,
  groupByThread,
  readReviewComments,
  readThreadStates,
  rootOf,
} from "../review/threads.ts";
import { pageOf, type Section } from "../text/pager.ts";
import { loginOf, minute } from "../text/words.ts";
import { defineTool, inputs } from "../tool.ts";

export const getPullRequestComments = defineTool({
  name: "get_pull_request_comments",
  effect: "read",
  description:
    "A pull request's review threads (open or resolved, outdated, with the number to reply to or " +
    "resolve), review summaries and conversation.",
  input: {
    pull_request: inputs.pullRequest,
    open_only: z.boolean().optional().describe("Only unresolved threads"),
    cursor: inputs.cursor,
  },

  async run({ pull_request, open_only = false, cursor }, { api, targets, budget }) {
    const subject = await targets.subject(pull_request);
    const notes: string[] = [];
    const [inline, states, allReviews, comments] = await Promise.all([
      readReviewComments(api, subject),
      readThreadStates(api, subject).catch(noteIn(notes, "Whether threads are resolved")),
      open_only ? [] : readReviews(api, subject),
      open_only ? [] : readComments(api, subject),
    ]);

    const stateOf = new Map(states?.map((state) => [rootOf(state), state]));
    const threads = [...groupByThread(inline)]
      .filter(([root]) => !open_only || !stateOf.get(root)?.isResolved)
      .map(
        ([root, thread]): Section => ({
          name: `## Thread ${root}`,
          text: () => formatThread(root, thread, stateOf.get(root)),
        }),
      );
    const reviews = allReviews
      .filter(({ body }) => body)
      .map(({ user, state, submitted_at, body }): Section => {
        const name = `## Review by ${loginOf(user)} (${verdictOf(state)}) ${minute(submitted_at)}`;
        return { name, text: `${name}\n${body}` };
      });

    const sections = [...threads, ...reviews, ...comments.map(commentSection)];
    const version = [threads.length, reviews.length, open_only];
    const { data, next } = await pageOf(sections, { cursor, budget, version });

    const counts = open_only
      ? plural(threads.length, "open thread")
      : `${plural(threads.length, "thread")}, ` +
        `${plural(reviews.length, "review summary", "review summaries")}, ` +
        plural(comments.length, "comment");
    return { summary: `${subject}: ${counts}.`, data, notes: [...notes, next] };
  },
});

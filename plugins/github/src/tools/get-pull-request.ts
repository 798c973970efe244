import { readChecks, tally } from "../ci/checks.ts";
import { noteIn } from "../client/failure.ts";
import { readPull, readReviews } from "../review/pull.ts";
import { formatPull } from "../review/summary.ts";
import { readThreadStates } from "../review/threads.ts";
import { startThatFits } from "../text/visible.ts";
import { defineTool, inputs } from "../tool.ts";

export const getPullRequest = defineTool({
  name: "get_pull_request",
  effect: "read",
  description:
    "A pull request's description, state, branches, head SHA, size, mergeability, reviews, " +
    "checks and open threads. Start a review here.",
  input: { pull_request: inputs.pullRequest },

  async run({ pull_request }, { api, targets, budget }) {
    const subject = await targets.subject(pull_request);
    const notes: string[] = [];

    const reading = readPull(api, subject);
    const [pull, checks, reviews, threads] = await Promise.all([
      reading,
      reading.then(({ head }) => readChecks(api, subject.repo, head.sha, notes)),
      readReviews(api, subject).catch(noteIn(notes, "Reviews")),
      readThreadStates(api, subject).catch(noteIn(notes, "Threads")),
    ]);

    const facts = formatPull(pull, { reviews, threads, checks: tally(checks, true) });
    const whole = pull.body ? `${facts}\n\n${pull.body}` : facts;
    const data = startThatFits(whole, budget);

    return {
      summary: `Pull request ${subject}`,
      data,
      notes: [
        ...notes.sort(),
        data !== whole && "The description is cut. get_issue has all of it.",
      ],
    };
  },
});

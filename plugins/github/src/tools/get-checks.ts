import { formatTable, ToolError } from "@mcp-lanes/shared";
import { groupOf, readChecks, tally } from "../ci/checks.ts";
import { resolveCommit } from "../files/git.ts";
import { fullName } from "../links/link.ts";
import { readPull } from "../review/pull.ts";
import { pageOf } from "../text/pager.ts";
import { shortSha } from "../text/words.ts";
import { type Context, defineTool, inputs, optionalText } from "../tool.ts";

export const getChecks = defineTool({
  name: "get_checks",
  effect: "read",
  description:
    "CI checks of a pull request or a ref, failures first, with job ids for get_job_log.",
  input: {
    pull_request: optionalText.describe("URL, owner/repo#12 or number"),
    repo: inputs.repo,
    ref: inputs.ref,
    cursor: inputs.cursor,
  },

  async run({ cursor, ...args }, context) {
    const { repo, sha, name } = await commitOf(args, context);
    const notes: string[] = [];
    const found = await readChecks(context.api, repo, sha, notes);

    const rows = found.checks.map(({ state, name, job, run, detail }) => {
      const worthSaying = groupOf(state) !== "passed" && detail;
      return [state, name, job ?? "", run ?? "", worthSaying || ""];
    });
    const text =
      rows.length > 0 ? formatTable(["state", "name", "job", "run", "detail"], rows) : "";
    const paging = { cursor, budget: context.budget, version: text };
    const { data, next } = await pageOf([{ name: "Checks", text }], paging);

    return {
      summary: `Checks of ${name} at ${shortSha(sha)}: ${tally(found)}.`,
      data,
      notes: [...notes.sort(), next],
    };
  },
});

async function commitOf(
  args: { pull_request?: string; repo?: string; ref?: string },
  { api, targets }: Context,
) {
  if (args.pull_request === undefined) {
    const repo = await targets.repo(args.repo);
    return { repo, sha: await resolveCommit(api, repo, args.ref), name: fullName(repo) };
  }
  if (args.ref) throw new ToolError("Give `pull_request` or `ref`, not both.");

  const subject = await targets.subject(args.pull_request, args.repo);
  return { repo: subject.repo, sha: (await readPull(api, subject)).head.sha, name: `${subject}` };
}

import { formatCount } from "@mcp-lanes/shared";
import { diffPage } from "../diff/page.ts";
import { readDiff } from "../review/pull.ts";
import { defineTool, inputs } from "../tool.ts";

export const getPullRequestFiles = defineTool({
  name: "get_pull_request_files",
  effect: "read",
  description:
    "A pull request's changed files, then their diffs, with the line numbers that review " +
    "comments take. Lockfiles and generated files are folded unless named in paths.",
  input: { pull_request: inputs.pullRequest, paths: inputs.paths, cursor: inputs.cursor },

  async run(args, context) {
    const subject = await context.targets.subject(args.pull_request);
    const { repo } = subject;
    const { pull, files } = await readDiff(context, subject);

    const base = async () => {
      const params = { ...repo, basehead: `${pull.base.sha}...${pull.head.sha}`, per_page: 1 };
      const compared = await context.api.get(
        "GET /repos/{owner}/{repo}/compare/{basehead}",
        params,
      );
      return compared.merge_base_commit.sha;
    };
    const missing =
      files.length < pull.changed_files &&
      `GitHub lists only ${formatCount(files.length)} of the ${formatCount(pull.changed_files)} ` +
        "changed files. For the rest, use list_commits and get_commit, or a clone.";

    const title = `${subject} at head_sha ${pull.head.sha}`;
    return diffPage({ repo, title, files, head: pull.head.sha, base, missing }, args, context);
  },
});

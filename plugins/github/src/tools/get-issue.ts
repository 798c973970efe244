import { plural } from "@mcp-lanes/shared";
import { noteIn } from "../client/failure.ts";
import {
  commentSection,
  type Issue,
  readComments,
  readIssue,
  readSubIssues,
} from "../issues/issue.ts";
import { repoOfApiUrl } from "../links/link.ts";
import { pageOf } from "../text/pager.ts";
import { fields, labelNames, loginOf, openedBy } from "../text/words.ts";
import { defineTool, inputs } from "../tool.ts";

export const getIssue = defineTool({
  name: "get_issue",
  effect: "read",
  description: "An issue with its labels, assignees, sub-issues and comments.",
  input: { issue: inputs.issue, cursor: inputs.cursor },

  async run({ cursor, ...args }, { api, access, targets, budget }) {
    const subject = await targets.subject(args.issue);
    const [issue, comments] = await Promise.all([
      readIssue(api, subject),
      readComments(api, subject),
    ]);

    const notes: string[] = [];
    const all = issue.sub_issues_summary?.total
      ? ((await readSubIssues(api, subject).catch(noteIn(notes, "Sub-issues"))) ?? [])
      : [];
    const children = all.filter((child) => access.repos.has(repoOfApiUrl(child.repository_url)));
    if (children.length < all.length) notes.push("Sub-issues outside GITHUB_REPOS are left out.");

    const text = [formatIssue(issue, children), issue.body].filter(Boolean).join("\n\n");
    const sections = [{ name: "Description", text }, ...comments.map(commentSection)];
    const { data, next } = await pageOf(sections, { cursor, budget, version: text });

    const kind = issue.pull_request ? "Pull request" : "Issue";
    return {
      summary: `${kind} ${subject}, ${plural(comments.length, "comment")}`,
      data,
      notes: [...notes, next],
    };
  },
});

function formatIssue(issue: Issue, children: Issue[]): string {
  const reason = issue.state === "closed" && issue.state_reason ? ` as ${issue.state_reason}` : "";
  const subIssues = children.map(
    ({ repository_url, number, state, title }) =>
      `\n- ${repoOfApiUrl(repository_url)}#${number} (${state}) ${title}`,
  );

  return fields({
    Title: issue.title,
    State: `${issue.state}${reason}${issue.locked ? ", locked" : ""}, ${openedBy(issue)}`,
    Type: issue.type?.name,
    Labels: labelNames(issue.labels).join(", "),
    Assignees: issue.assignees?.map(loginOf).join(", "),
    Milestone: issue.milestone?.title,
    "Sub-issues": children.length > 0 && `${children.length}${subIssues.join("")}`,
  });
}

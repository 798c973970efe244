import { commentInConversation } from "../issues/issue.ts";
import { defineTool, inputs } from "../tool.ts";

export const createIssueComment = defineTool({
  name: "create_issue_comment",
  effect: "write",
  description: "Comments on an issue.",
  input: { issue: inputs.issue, body: inputs.comment },

  async run({ issue, body }, { api, targets }) {
    return commentInConversation(api, await targets.subject(issue), body);
  },
});

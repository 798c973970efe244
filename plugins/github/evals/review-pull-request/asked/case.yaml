schema_version: "1.1"
name: review-pull-request-asked
tags: [should-trigger]
execution:
  prompt: >-
    Review https://github.com/acme/shop/pull/12 and leave inline comments.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: review-pull-request

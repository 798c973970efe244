schema_version: "1.1"
name: triage-issues-implied
tags: [should-trigger]
execution:
  prompt: >-
    Our backlog in acme/shop is a mess. Which open issues need attention first?
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: triage-issues

schema_version: "1.1"
name: triage-issues-asked
tags: [should-trigger]
execution:
  prompt: >-
    Go through the new issues in acme/shop, label them and find the duplicates.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: triage-issues

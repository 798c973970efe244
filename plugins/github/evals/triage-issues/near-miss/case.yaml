schema_version: "1.1"
name: triage-issues-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    I have an issue with my CSS: the footer overlaps the content.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: triage-issues
    min: 0
    max: 0
    arm: both

schema_version: "1.1"
name: diagnose-slow-query-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    What is the difference between a hash join and a merge join?
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: diagnose-slow-query
    min: 0
    max: 0
    arm: both

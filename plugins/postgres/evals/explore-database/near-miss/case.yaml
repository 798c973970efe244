schema_version: "1.1"
name: explore-database-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Design a schema for a to-do app that I have not started yet.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: explore-database
    min: 0
    max: 0
    arm: both

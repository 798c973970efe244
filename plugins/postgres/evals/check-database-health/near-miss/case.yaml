schema_version: "1.1"
name: check-database-health-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Add a /health endpoint to my Express app.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: check-database-health
    min: 0
    max: 0
    arm: both

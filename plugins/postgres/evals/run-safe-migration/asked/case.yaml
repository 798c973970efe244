schema_version: "1.1"
name: run-safe-migration-asked
tags: [should-trigger]
execution:
  prompt: >-
    Add a NOT NULL currency column to the orders table in production, without downtime.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: run-safe-migration

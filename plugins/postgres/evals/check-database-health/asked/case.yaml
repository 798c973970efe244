schema_version: "1.1"
name: check-database-health-asked
tags: [should-trigger]
execution:
  prompt: >-
    Give our Postgres database a check-up before Friday's launch.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: check-database-health

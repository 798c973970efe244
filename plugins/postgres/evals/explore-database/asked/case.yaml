schema_version: "1.1"
name: explore-database-asked
tags: [should-trigger]
execution:
  prompt: >-
    I'm new to this Postgres database. What is in it, and how do the tables relate?
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: explore-database

schema_version: "1.1"
name: check-database-health-implied
tags: [should-trigger]
execution:
  prompt: >-
    Is anything wrong with our database? I'm worried about bloat, vacuum and running out of
    connections.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: check-database-health

schema_version: "1.1"
name: explore-database-implied
tags: [should-trigger]
execution:
  prompt: >-
    Which table in our database holds refunds, and how do I get from there to the customer?
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: explore-database

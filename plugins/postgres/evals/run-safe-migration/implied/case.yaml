schema_version: "1.1"
name: run-safe-migration-implied
tags: [should-trigger]
execution:
  prompt: >-
    Apply this to our database: create index on orders (customer_id);
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: run-safe-migration

schema_version: "1.1"
name: diagnose-slow-query-asked
tags: [should-trigger]
execution:
  prompt: >-
    This takes nine seconds in production, why? select * from orders where customer_id = 42 order by
    placed_at desc
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: diagnose-slow-query

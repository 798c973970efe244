schema_version: "1.1"
name: write-incident-report-implied
tags: [should-trigger]
execution:
  prompt: >-
    Checkout timed out from 14:00 to 14:40 UTC after a deploy of acme/shop, with Postgres at full
    CPU. Write up the root cause.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: write-incident-report

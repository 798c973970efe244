schema_version: "1.1"
name: diagnose-slow-query-implied
tags: [should-trigger]
execution:
  prompt: >-
    Our orders page got sluggish after the import. I think the Postgres query behind it is missing
    an index.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: diagnose-slow-query

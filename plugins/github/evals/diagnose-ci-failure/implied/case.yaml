schema_version: "1.1"
name: diagnose-ci-failure-implied
tags: [should-trigger]
execution:
  prompt: >-
    The GitHub Actions build on main in acme/shop has been failing since this morning. What broke?
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: diagnose-ci-failure

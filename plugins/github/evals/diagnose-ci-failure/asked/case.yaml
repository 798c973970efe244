schema_version: "1.1"
name: diagnose-ci-failure-asked
tags: [should-trigger]
execution:
  prompt: >-
    Why are the checks red on acme/shop#12?
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: diagnose-ci-failure

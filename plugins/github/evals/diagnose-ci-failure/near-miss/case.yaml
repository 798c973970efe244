schema_version: "1.1"
name: diagnose-ci-failure-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Write a GitHub Actions workflow that runs npm test.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: diagnose-ci-failure
    min: 0
    max: 0
    arm: both

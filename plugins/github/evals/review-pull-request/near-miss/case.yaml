schema_version: "1.1"
name: review-pull-request-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Explain the difference between a merge commit and a squash merge.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: review-pull-request
    min: 0
    max: 0
    arm: both

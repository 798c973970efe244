schema_version: "1.1"
name: review-pull-request-implied
tags: [should-trigger]
execution:
  prompt: >-
    Can you look over acme/shop#12 for bugs before I merge it?
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: review-pull-request

schema_version: "1.1"
name: research-notion-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    How much does Notion's business plan cost?
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: research-notion
    min: 0
    max: 0
    arm: both

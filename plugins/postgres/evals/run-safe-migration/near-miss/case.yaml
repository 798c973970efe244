schema_version: "1.1"
name: run-safe-migration-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Help me migrate this React component from classes to hooks.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: run-safe-migration
    min: 0
    max: 0
    arm: both

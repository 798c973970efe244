schema_version: "1.1"
name: build-mcp-server-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Build a small Express server that serves a static folder.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: build-mcp-server
    min: 0
    max: 0
    arm: both

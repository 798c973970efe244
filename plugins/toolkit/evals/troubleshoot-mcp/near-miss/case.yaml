schema_version: "1.1"
name: troubleshoot-mcp-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    What does MCP stand for?
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: troubleshoot-mcp
    min: 0
    max: 0
    arm: both

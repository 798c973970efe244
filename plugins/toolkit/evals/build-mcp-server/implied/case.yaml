schema_version: "1.1"
name: build-mcp-server-implied
tags: [should-trigger]
execution:
  prompt: >-
    I want to expose our inventory service to Claude as tools. Set that up in TypeScript.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: build-mcp-server

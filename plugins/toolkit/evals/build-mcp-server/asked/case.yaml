schema_version: "1.1"
name: build-mcp-server-asked
tags: [should-trigger]
execution:
  prompt: >-
    Build an MCP server so that Claude can search our internal ticket API.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: build-mcp-server

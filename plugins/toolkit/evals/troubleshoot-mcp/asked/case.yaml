schema_version: "1.1"
name: troubleshoot-mcp-asked
tags: [should-trigger]
execution:
  prompt: >-
    My MCP server shows 'Connection closed' in Claude Code and none of its tools appear.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: troubleshoot-mcp

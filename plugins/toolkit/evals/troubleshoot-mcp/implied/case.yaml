schema_version: "1.1"
name: troubleshoot-mcp-implied
tags: [should-trigger]
execution:
  prompt: >-
    I wrote a skill, but Claude never uses it and /my-skill is not listed.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: troubleshoot-mcp

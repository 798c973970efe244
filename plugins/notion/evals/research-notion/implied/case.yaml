schema_version: "1.1"
name: research-notion-implied
tags: [should-trigger]
execution:
  prompt: >-
    Find everything in our Notion workspace about the billing rewrite and tell me where it stands.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: research-notion

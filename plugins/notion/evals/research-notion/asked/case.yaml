schema_version: "1.1"
name: research-notion-asked
tags: [should-trigger]
execution:
  prompt: >-
    What does our Notion say about the refund policy? Give me the sources.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: research-notion

schema_version: "1.1"
name: summarise-meeting-notes-implied
tags: [should-trigger]
execution:
  prompt: >-
    What did we decide in the weekly sync, and who owes what? The notes are in Notion.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: summarise-meeting-notes

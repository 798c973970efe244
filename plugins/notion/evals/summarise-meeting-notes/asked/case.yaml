schema_version: "1.1"
name: summarise-meeting-notes-asked
tags: [should-trigger]
execution:
  prompt: >-
    Summarise yesterday's planning meeting notes in Notion and add the action items to the page.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: summarise-meeting-notes

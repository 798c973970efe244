schema_version: "1.1"
name: summarise-meeting-notes-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    Draft an agenda for a thirty-minute kickoff meeting.
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: summarise-meeting-notes
    min: 0
    max: 0
    arm: both

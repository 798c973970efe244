schema_version: "1.1"
name: write-incident-report-asked
tags: [should-trigger]
execution:
  prompt: >-
    Write the postmortem for last night's database outage and put it in Notion.
  allowed_tools: [Skill]
graders:
  - name: skill-loaded
    type: tool_used
    tool: Skill
    input_match: write-incident-report

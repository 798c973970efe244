schema_version: "1.1"
name: write-incident-report-near-miss
tags: [should-not-trigger]
execution:
  prompt: >-
    What makes a postmortem blameless?
  allowed_tools: [Skill]
graders:
  - name: skill-not-loaded
    type: tool_used
    tool: Skill
    input_match: write-incident-report
    min: 0
    max: 0
    arm: both

problem_format_version: "2025-09"
type: interactive
name: Foggy Summit
uuid: 1c9702ae-81fa-4506-b6f0-d932e0108f0b
license: cc0
rights_owner: Cairn
keywords: [binary search, interactive]
limits:
  time_limit: 1
  memory: 256

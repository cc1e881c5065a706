problem_format_version: "2025-09"
type: interactive
name: Hidden Stone
uuid: 24c1be0d-d433-44bb-a46a-7c1f2f9d034f
license: cc0
rights_owner: Cairn
keywords: [binary search, interactive]
limits:
  time_limit: 1
  memory: 256

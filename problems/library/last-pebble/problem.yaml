problem_format_version: "2025-09"
name: Last Pebble
uuid: b49740a4-b4c6-45a6-8cce-1a561f05ac6a
license: cc0
rights_owner: Cairn
keywords: [game theory, math]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Stepping Stones
uuid: 5b963db7-f997-45be-a913-858329ed1798
license: cc0
rights_owner: Cairn
keywords: [dynamic programming]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Widest Hammock
uuid: 046bd6e1-42d5-457d-adac-6f610cd913db
license: cc0
rights_owner: Cairn
keywords: [two pointers, greedy]
limits:
  time_limit: 1
  memory: 256

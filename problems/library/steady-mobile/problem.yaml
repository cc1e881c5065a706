problem_format_version: "2025-09"
name: Steady Mobile
uuid: 7fa72ca2-27c4-41c8-89e0-2407f0fe3790
license: cc0
rights_owner: Cairn
keywords: [trees, recursion]
limits:
  time_limit: 1
  memory: 256

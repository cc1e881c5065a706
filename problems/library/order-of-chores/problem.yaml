problem_format_version: "2025-09"
name: Order of Chores
uuid: adabbc7c-4a31-421e-9464-f3ec39294db9
license: cc0
rights_owner: Cairn
keywords: [graphs, heaps, greedy]
limits:
  time_limit: 1
  memory: 256

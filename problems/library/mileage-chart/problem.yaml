problem_format_version: "2025-09"
name: Mileage Chart
uuid: 8ccb673c-e0b8-4fa0-b1a5-689559ac17a5
license: cc0
rights_owner: Cairn
keywords: [graphs, shortest paths, dynamic programming]
limits:
  time_limit: 1
  memory: 256

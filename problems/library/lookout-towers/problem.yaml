problem_format_version: "2025-09"
name: Lookout Towers
uuid: a04d4ebb-f721-4bf1-a9b4-d8adc0215cf6
license: cc0
rights_owner: Cairn
keywords: [backtracking, grids, bitmasks]
limits:
  time_limit: 1
  memory: 256

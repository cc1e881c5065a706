problem_format_version: "2025-09"
name: Counting Lakes
uuid: 5c4af02e-af07-4a28-8bb5-4f8787116d98
license: cc0
rights_owner: Cairn
keywords: [graphs, grids]
limits:
  time_limit: 1
  memory: 256

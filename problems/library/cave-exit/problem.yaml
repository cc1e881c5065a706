problem_format_version: "2025-09"
name: Cave Exit
uuid: a2f99f3d-3917-46bc-a883-5d7b90adcb82
license: cc0
rights_owner: Cairn
keywords: [graphs, grids, shortest paths]
limits:
  time_limit: 1
  memory: 256

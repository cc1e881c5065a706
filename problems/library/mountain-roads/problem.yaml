problem_format_version: "2025-09"
name: Mountain Roads
uuid: d017c00c-0237-4278-b1d2-842b95cbc59b
license: cc0
rights_owner: Cairn
keywords: [graphs, shortest paths]
limits:
  time_limit: 2
  memory: 256

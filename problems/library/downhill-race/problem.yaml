problem_format_version: "2025-09"
name: Downhill Race
uuid: f68dfe37-fa2a-4bdb-aa77-b7c00c13696e
license: cc0
rights_owner: Cairn
keywords: [game theory, graphs, dynamic programming]
limits:
  time_limit: 1
  memory: 256

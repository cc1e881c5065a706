problem_format_version: "2025-09"
name: Endless Signposts
uuid: 4596f036-1747-4434-93af-4b00525fd594
license: cc0
rights_owner: Cairn
keywords: [simulation, graphs, math]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Cheapest Cables
uuid: 04090ffc-5b74-4413-a324-c49fc4c8d175
license: cc0
rights_owner: Cairn
keywords: [graphs, greedy, sorting]
limits:
  time_limit: 1
  memory: 256

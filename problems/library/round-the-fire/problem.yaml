problem_format_version: "2025-09"
name: Round the Fire
uuid: 45a83141-c6c8-404d-9f90-08b40fea1b5a
license: cc0
rights_owner: Cairn
keywords: [simulation, stacks and queues, math]
limits:
  time_limit: 1
  memory: 256

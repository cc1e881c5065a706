problem_format_version: "2025-09"
name: Packing Light
uuid: 5717c635-c0c4-4295-a06f-00bdf279a20b
license: cc0
rights_owner: Cairn
keywords: [greedy, sorting]
limits:
  time_limit: 1
  memory: 256

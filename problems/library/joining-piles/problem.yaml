problem_format_version: "2025-09"
name: Joining Piles
uuid: 2f8e46b7-16a5-4945-9b95-aa0b5d8b9eb5
license: cc0
rights_owner: Cairn
keywords: [dynamic programming, intervals]
limits:
  time_limit: 1
  memory: 256

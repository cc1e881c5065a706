problem_format_version: "2025-09"
name: Game of Stones
uuid: 8da27b76-0e46-464d-9e36-0edb50d2474e
source: HackerRank
license: cc0
rights_owner: Cairn
keywords: [game theory, dynamic programming]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Doubling Rabbits
uuid: 0e6d91db-065d-4cdf-bc33-e3b5181989ed
license: cc0
rights_owner: Cairn
keywords: [math, dynamic programming]
limits:
  time_limit: 1
  memory: 256

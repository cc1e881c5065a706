problem_format_version: "2025-09"
name: Signs Without Spaces
uuid: 83966337-1c8b-4b1e-9038-a791d7dd5f3d
license: cc0
rights_owner: Cairn
keywords: [dynamic programming, strings, hashing]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: One Letter at a Time
uuid: 5cf132be-ef8f-46bf-87e3-773112204b3d
license: cc0
rights_owner: Cairn
keywords: [graphs, shortest paths, hashing]
limits:
  time_limit: 1
  memory: 256

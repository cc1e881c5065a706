problem_format_version: "2025-09"
name: Rain Table
uuid: f8563e0d-aae4-4b4c-893b-8b855360c999
license: cc0
rights_owner: Cairn
keywords: [lists, grids]
limits:
  time_limit: 1
  memory: 256

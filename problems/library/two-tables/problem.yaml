problem_format_version: "2025-09"
name: Two Tables
uuid: 2d88e4d7-0e10-4a0c-a36d-b242dff0f492
license: cc0
rights_owner: Cairn
keywords: [graphs]
limits:
  time_limit: 1
  memory: 256

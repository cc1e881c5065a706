problem_format_version: "2025-09"
name: Trail Length
uuid: c1cbdd7e-aea4-4b30-9654-4d6db6c6c5f8
license: cc0
rights_owner: Cairn
keywords: [classes]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Where Paths Part
uuid: 1289623f-fe9a-47d5-8e6c-d8e436420ecf
license: cc0
rights_owner: Cairn
keywords: [trees, recursion]
limits:
  time_limit: 1
  memory: 256

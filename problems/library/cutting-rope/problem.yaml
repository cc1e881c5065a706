problem_format_version: "2025-09"
name: Cutting Rope
uuid: 81c57853-994d-4ed9-9e2f-7a0e83423686
license: cc0
rights_owner: Cairn
keywords: [binary search]
limits:
  time_limit: 1
  memory: 256

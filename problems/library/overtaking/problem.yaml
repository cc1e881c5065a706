problem_format_version: "2025-09"
type: scoring
name: Overtaking
uuid: 8300a176-3cac-455a-ac87-fd08638afbb0
license: cc0
rights_owner: Cairn
keywords: [sorting, data structures]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
type: scoring
name: Downstream
uuid: 7d14e3dd-cad3-45cb-ac70-cc53b634e4e7
license: cc0
rights_owner: Cairn
keywords: [trees, data structures]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
type: scoring
name: Ever Higher
uuid: e351f89e-ee5c-4d51-937f-54513ddbfc1b
license: cc0
rights_owner: Cairn
keywords: [dynamic programming, binary search]
limits:
  time_limit: 2
  memory: 256

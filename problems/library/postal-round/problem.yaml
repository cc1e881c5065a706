problem_format_version: "2025-09"
type: scoring
name: Postal Round
uuid: 3f313f5b-f9e2-46e7-800a-29016aeb8391
license: cc0
rights_owner: Cairn
keywords: [bitmasks, dynamic programming, graphs]
limits:
  time_limit: 1
  memory: 256

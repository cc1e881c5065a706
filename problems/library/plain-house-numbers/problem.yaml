problem_format_version: "2025-09"
type: scoring
name: Plain House Numbers
uuid: d60651d8-4b8a-4cd8-8b30-331f192734e2
license: cc0
rights_owner: Cairn
keywords: [dynamic programming, combinatorics]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Mending the Sign
uuid: 7a6f4bca-84dd-4b4d-b5a2-751a4ec1580e
license: cc0
rights_owner: Cairn
keywords: [dynamic programming, strings]
limits:
  time_limit: 1
  memory: 256

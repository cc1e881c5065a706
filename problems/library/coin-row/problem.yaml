problem_format_version: "2025-09"
name: Coin Row
uuid: dc1642ba-b3e6-495d-9aab-1f29fd3597c2
license: cc0
rights_owner: Cairn
keywords: [dynamic programming, game theory]
limits:
  time_limit: 1
  memory: 256

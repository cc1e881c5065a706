problem_format_version: "2025-09"
name: Exact Postage
uuid: e61ed364-cbb6-4b35-8b14-cd703c8806c7
license: cc0
rights_owner: Cairn
keywords: [dynamic programming]
limits:
  time_limit: 1
  memory: 256

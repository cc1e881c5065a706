problem_format_version: "2025-09"
name: Full Backpack
uuid: 803fc311-10b1-46e4-8a03-b48a7466cdf8
license: cc0
rights_owner: Cairn
keywords: [dynamic programming]
limits:
  time_limit: 2
  memory: 256

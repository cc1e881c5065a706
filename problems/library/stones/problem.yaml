problem_format_version: "2025-09"
name: Stones
uuid: ab838b3a-3cf8-4322-9c6a-3f6d467c3636
source: Codeforces 1236A
license: cc0
rights_owner: Cairn
keywords: [brute force, greedy, math]
limits:
  time_limit: 1
  memory: 256

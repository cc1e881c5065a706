problem_format_version: "2025-09"
name: Two Piles
uuid: fcf9bbbd-6dc7-4121-bf7d-7a4a642877dd
license: cc0
rights_owner: Cairn
keywords: [basics, math]
limits:
  time_limit: 1
  memory: 256

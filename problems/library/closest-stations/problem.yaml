problem_format_version: "2025-09"
name: Closest Stations
uuid: ddf73eea-ad8b-4e16-bd45-7d1e79b2618a
license: cc0
rights_owner: Cairn
keywords: [two pointers, binary search]
limits:
  time_limit: 1
  memory: 256

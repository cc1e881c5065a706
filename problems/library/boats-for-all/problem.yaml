problem_format_version: "2025-09"
name: Boats for All
uuid: 79a7427e-9e18-4a32-95bf-a2698d0f6bd6
license: cc0
rights_owner: Cairn
keywords: [basics, math]
limits:
  time_limit: 1
  memory: 256

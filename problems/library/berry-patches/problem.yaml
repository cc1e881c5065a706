problem_format_version: "2025-09"
name: Berry Patches
uuid: c13696a1-a121-4071-9e4e-a14a482f05d3
license: cc0
rights_owner: Cairn
keywords: [prefix sums, grids]
limits:
  time_limit: 1
  memory: 256

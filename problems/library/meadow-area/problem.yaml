problem_format_version: "2025-09"
name: Meadow Area
uuid: 6c39760f-4181-433f-9ee9-c465e49ed112
license: cc0
rights_owner: Cairn
keywords: [geometry, math]
limits:
  time_limit: 1
  memory: 256

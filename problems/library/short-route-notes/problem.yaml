problem_format_version: "2025-09"
name: Short Route Notes
uuid: 7d0d3021-e214-44b4-ad61-656d56b1e538
license: cc0
rights_owner: Cairn
keywords: [strings, loops]
limits:
  time_limit: 1
  memory: 256

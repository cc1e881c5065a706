problem_format_version: "2025-09"
name: Trail Colour
uuid: b74e9eb7-2494-480a-9ee3-a219cba48c0d
license: cc0
rights_owner: Cairn
keywords: [basics, conditions]
limits:
  time_limit: 1
  memory: 256

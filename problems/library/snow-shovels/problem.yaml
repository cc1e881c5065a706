problem_format_version: "2025-09"
name: Snow Shovels
uuid: 681a4dd8-9e26-45d9-91be-d00daeb35bab
license: cc0
rights_owner: Cairn
keywords: [prefix sums]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Average Pace
uuid: 65be00ab-8393-4d2f-a2c0-46f7a09df557
license: cc0
rights_owner: Cairn
keywords: [basics, lists, math]
limits:
  time_limit: 1
  memory: 256

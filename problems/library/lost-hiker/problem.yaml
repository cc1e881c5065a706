problem_format_version: "2025-09"
name: Lost Hiker
uuid: be12a48b-3e67-433d-8b51-a529ab7052c8
license: cc0
rights_owner: Cairn
keywords: [simulation, conditions]
limits:
  time_limit: 1
  memory: 256

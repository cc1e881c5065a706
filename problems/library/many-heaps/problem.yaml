problem_format_version: "2025-09"
name: Many Heaps
uuid: 2c9c6746-4932-47a5-85e2-ab9554c6e886
license: cc0
rights_owner: Cairn
keywords: [game theory, math]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Shell Game
uuid: 145b58b8-676a-4f28-95bc-dc532fe6b880
source:
  - USACO January 2019, Bronze
  - Eolymp 10329
license: cc0
rights_owner: Cairn
keywords: [simulation]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Runner-Up
uuid: 422b5de9-8298-40f7-9267-dfa4bad3a1ff
license: cc0
rights_owner: Cairn
keywords: [lists, sorting]
limits:
  time_limit: 1
  memory: 256

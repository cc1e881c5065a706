problem_format_version: "2025-09"
name: Meeting Hut
uuid: 6e779318-9432-44f7-ae8c-d85d365a23d6
license: cc0
rights_owner: Cairn
keywords: [trees, dynamic programming]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Middle of the Pack
uuid: 0e3b38f5-29b0-4c18-a7c4-12b4eb70cd7a
license: cc0
rights_owner: Cairn
keywords: [heaps, data structures]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Changing Snow
uuid: 4b7f93e7-ae62-4847-9e26-cbc132d5d3b5
license: cc0
rights_owner: Cairn
keywords: [data structures, trees]
limits:
  time_limit: 1
  memory: 256

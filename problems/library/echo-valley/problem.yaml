problem_format_version: "2025-09"
name: Echo Valley
uuid: d9e73da4-2451-409d-989c-fc7b6820ba72
license: cc0
rights_owner: Cairn
keywords: [strings, two pointers]
limits:
  time_limit: 1
  memory: 256

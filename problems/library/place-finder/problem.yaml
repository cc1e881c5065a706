problem_format_version: "2025-09"
name: Place Finder
uuid: b8d5000c-5da4-451c-912f-c2bf23b16e67
license: cc0
rights_owner: Cairn
keywords: [design, strings, trees]
limits:
  time_limit: 1
  memory: 256

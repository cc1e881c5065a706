problem_format_version: "2025-09"
name: Fair Split
uuid: 360f3ebb-0537-4dc5-9e44-15ab151179ba
license: cc0
rights_owner: Cairn
keywords: [brute force]
limits:
  time_limit: 1
  memory: 256

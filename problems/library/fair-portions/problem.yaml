problem_format_version: "2025-09"
name: Fair Portions
uuid: d36bcb3e-9446-44eb-8571-f4984733a0a0
license: cc0
rights_owner: Cairn
keywords: [functions, lists]
limits:
  time_limit: 1
  memory: 256

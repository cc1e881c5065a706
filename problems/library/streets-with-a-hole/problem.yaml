problem_format_version: "2025-09"
name: Streets with a Hole
uuid: 7480087d-7f0f-4faa-bfed-c5f5a0176af4
license: cc0
rights_owner: Cairn
keywords: [combinatorics, number theory]
limits:
  time_limit: 1
  memory: 256

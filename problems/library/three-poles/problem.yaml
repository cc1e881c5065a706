problem_format_version: "2025-09"
name: Three Poles
uuid: c09c10f9-4c23-4530-a1f3-8919fa6ad7c9
license: cc0
rights_owner: Cairn
keywords: [conditions, geometry]
limits:
  time_limit: 1
  memory: 256

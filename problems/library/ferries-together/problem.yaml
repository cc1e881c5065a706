problem_format_version: "2025-09"
name: Ferries Together
uuid: 64366006-78f5-4fba-ad25-ae7ea5962e3b
license: cc0
rights_owner: Cairn
keywords: [math, number theory]
limits:
  time_limit: 1
  memory: 256

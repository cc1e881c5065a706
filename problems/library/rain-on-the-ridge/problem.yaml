problem_format_version: "2025-09"
name: Rain on the Ridge
uuid: 1d955b2b-149e-4faf-be11-d9816843fded
license: cc0
rights_owner: Cairn
keywords: [two pointers]
limits:
  time_limit: 1
  memory: 256

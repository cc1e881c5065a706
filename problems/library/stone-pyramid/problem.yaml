problem_format_version: "2025-09"
name: Stone Pyramid
uuid: 53a8e71e-5e3b-42cb-ae8d-c65874aa0e1c
license: cc0
rights_owner: Cairn
keywords: [loops]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Melting Snow
uuid: 5dad462d-5f34-4027-944e-163a48735028
license: cc0
rights_owner: Cairn
keywords: [loops]
limits:
  time_limit: 1
  memory: 256

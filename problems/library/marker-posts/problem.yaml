problem_format_version: "2025-09"
name: Marker Posts
uuid: 3f3ca005-fca8-47c6-9329-616a25e6f78d
license: cc0
rights_owner: Cairn
keywords: [loops]
limits:
  time_limit: 1
  memory: 256

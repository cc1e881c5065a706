problem_format_version: "2025-09"
name: Wallpaper Border
uuid: e0eb803b-94da-40db-b4a5-0e464750bf40
license: cc0
rights_owner: Cairn
keywords: [strings]
limits:
  time_limit: 1
  memory: 256

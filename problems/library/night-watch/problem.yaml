problem_format_version: "2025-09"
name: Night Watch
uuid: 3c459163-cc22-43fd-aacc-858212afb49f
license: cc0
rights_owner: Cairn
keywords: [lists, math]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Smudged Readings
uuid: 1f29b987-cfcc-442e-909f-18c1cf060185
license: cc0
rights_owner: Cairn
keywords: [exceptions, functions, lists]
limits:
  time_limit: 1
  memory: 256

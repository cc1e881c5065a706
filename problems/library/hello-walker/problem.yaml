problem_format_version: "2025-09"
name: Hello, Walker
uuid: 5f88aaed-0918-465f-8add-5a20dbc19434
license: cc0
rights_owner: Cairn
keywords: [basics]
limits:
  time_limit: 1
  memory: 256

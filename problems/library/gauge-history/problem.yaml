problem_format_version: "2025-09"
name: Gauge History
uuid: 482d3135-3137-4a49-9830-54de05b67342
license: cc0
rights_owner: Cairn
keywords: [design, binary search, dictionaries]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: No Bird Twice
uuid: 0c6e872e-4e1d-42e5-9d05-2caa5c64cae6
license: cc0
rights_owner: Cairn
keywords: [sliding window, sets]
limits:
  time_limit: 1
  memory: 256

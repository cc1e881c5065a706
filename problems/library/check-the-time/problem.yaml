problem_format_version: "2025-09"
name: Check the Time
uuid: c71c357e-537b-46f4-bf10-5756da9a788a
license: cc0
rights_owner: Cairn
keywords: [exceptions, functions, strings]
limits:
  time_limit: 1
  memory: 256

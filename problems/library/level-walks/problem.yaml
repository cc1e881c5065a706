problem_format_version: "2025-09"
name: Level Walks
uuid: de588982-7c14-4c2c-b4f0-f3e58a3eaec7
license: cc0
rights_owner: Cairn
keywords: [hashing, prefix sums]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
type: scoring
name: Best Stretch
uuid: e5a7037a-6a9d-425b-946c-0d6b6d27fc42
license: cc0
rights_owner: Cairn
keywords: [brute force, greedy, prefix sums]
limits:
  time_limit: 1
  memory: 256

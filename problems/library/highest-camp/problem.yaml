problem_format_version: "2025-09"
name: Highest Camp
uuid: f27f2716-999a-4fba-a471-a0a52dea4ebf
license: cc0
rights_owner: Cairn
keywords: [loops, lists]
limits:
  time_limit: 1
  memory: 256

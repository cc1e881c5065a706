problem_format_version: "2025-09"
type: scoring
name: Prime Milestones
uuid: fe231b81-d7e4-4d44-8297-8ea1fd7f72ae
license: cc0
rights_owner: Cairn
keywords: [number theory, prefix sums]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Both Diaries
uuid: 6e5cf802-65a1-474b-afef-178e364e48c6
license: cc0
rights_owner: Cairn
keywords: [sets, sorting]
limits:
  time_limit: 1
  memory: 256

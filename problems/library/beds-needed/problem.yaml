problem_format_version: "2025-09"
name: Beds Needed
uuid: e3fb69f6-481c-4706-9389-221376b187d0
license: cc0
rights_owner: Cairn
keywords: [intervals, sorting]
limits:
  time_limit: 1
  memory: 256

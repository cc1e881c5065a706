problem_format_version: "2025-09"
name: Closed Stretches
uuid: ac26c524-f03a-4e44-be1a-312ffdcd84d9
license: cc0
rights_owner: Cairn
keywords: [intervals, sorting]
limits:
  time_limit: 1
  memory: 256

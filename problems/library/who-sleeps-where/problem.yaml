problem_format_version: "2025-09"
name: Who Sleeps Where
uuid: 280a96e8-14f7-469e-b307-4f4c7df8cdcd
license: cc0
rights_owner: Cairn
keywords: [dictionaries, lists, sorting]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Joining Islands
uuid: 5dd01b6a-873b-476c-b9b5-e2f4a89a3be4
license: cc0
rights_owner: Cairn
keywords: [graphs, data structures]
limits:
  time_limit: 1
  memory: 256

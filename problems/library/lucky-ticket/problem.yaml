problem_format_version: "2025-09"
name: Lucky Ticket
uuid: 7c0c59c4-9fb1-4289-8d54-403c8051b934
license: cc0
rights_owner: Cairn
keywords: [loops, math]
limits:
  time_limit: 1
  memory: 256

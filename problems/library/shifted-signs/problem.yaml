problem_format_version: "2025-09"
name: Shifted Signs
uuid: bf08d3fb-cbf2-41bc-a932-bba3487434e9
license: cc0
rights_owner: Cairn
keywords: [strings]
limits:
  time_limit: 1
  memory: 256

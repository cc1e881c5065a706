problem_format_version: "2025-09"
name: Rows of the Orchard
uuid: 9e701686-d846-455b-b8cf-bd07f46fdb19
license: cc0
rights_owner: Cairn
keywords: [trees]
limits:
  time_limit: 1
  memory: 256

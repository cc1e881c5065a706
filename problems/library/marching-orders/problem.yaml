problem_format_version: "2025-09"
name: Marching Orders
uuid: ddb1efc6-2bae-4467-8b83-1522ebd6ff2a
license: cc0
rights_owner: Cairn
keywords: [backtracking, strings]
limits:
  time_limit: 1
  memory: 256

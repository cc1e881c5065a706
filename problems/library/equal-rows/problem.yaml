problem_format_version: "2025-09"
name: Equal Rows
uuid: 6c871b0c-4ff2-4fbb-bc5e-7f343c3e32b1
license: cc0
rights_owner: Cairn
keywords: [loops, number theory]
limits:
  time_limit: 1
  memory: 256

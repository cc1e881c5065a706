problem_format_version: "2025-09"
type: interactive
name: Line-Up
uuid: fd2cdcc6-92ce-491f-96de-a6c5d332be9f
license: cc0
rights_owner: Cairn
keywords: [sorting, interactive]
limits:
  time_limit: 1
  memory: 256

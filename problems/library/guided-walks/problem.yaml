problem_format_version: "2025-09"
name: Guided Walks
uuid: 711fe7bb-5cbc-4be3-aeac-d623a9111284
license: cc0
rights_owner: Cairn
keywords: [greedy, sorting]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Uphill Stretches
uuid: 5a297860-6a63-4ccd-ab24-12b6247644bd
license: cc0
rights_owner: Cairn
keywords: [functions, lists]
limits:
  time_limit: 1
  memory: 256

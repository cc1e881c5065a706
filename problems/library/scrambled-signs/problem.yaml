problem_format_version: "2025-09"
name: Scrambled Signs
uuid: 431581b6-be7b-4a14-b4ed-950eb86f6730
license: cc0
rights_owner: Cairn
keywords: [hashing, strings, dictionaries]
limits:
  time_limit: 1
  memory: 256

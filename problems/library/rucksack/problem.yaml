problem_format_version: "2025-09"
name: Rucksack
uuid: f1376919-dd5a-4b15-bf5b-387cd9c4f6af
license: cc0
rights_owner: Cairn
keywords: [classes, dictionaries, exceptions]
limits:
  time_limit: 1
  memory: 256

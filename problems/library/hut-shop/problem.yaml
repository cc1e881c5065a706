problem_format_version: "2025-09"
name: Hut Shop
uuid: cf723b10-e712-47f7-8841-caf5a7f450b1
license: cc0
rights_owner: Cairn
keywords: [dictionaries]
limits:
  time_limit: 1
  memory: 256

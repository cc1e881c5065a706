problem_format_version: "2025-09"
name: Small Shelf
uuid: 0b65eaf5-ebf6-44c5-b9fd-adddccd9a3b7
license: cc0
rights_owner: Cairn
keywords: [design, linked lists, hashing]
limits:
  time_limit: 1
  memory: 256

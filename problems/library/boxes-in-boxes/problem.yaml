problem_format_version: "2025-09"
name: Boxes in Boxes
uuid: 24d36786-c87d-4e55-89b4-a1010ffd24ca
license: cc0
rights_owner: Cairn
keywords: [recursion, functions, lists]
limits:
  time_limit: 1
  memory: 256

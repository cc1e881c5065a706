problem_format_version: "2025-09"
name: Matching Packs
uuid: 359e9e7f-eba5-400f-b8e2-a120478ce2b4
license: cc0
rights_owner: Cairn
keywords: [dictionaries, two pointers, sorting]
limits:
  time_limit: 1
  memory: 256

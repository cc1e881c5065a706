problem_format_version: "2025-09"
name: Water Bottle
uuid: 73f25863-65df-44f6-8b2f-0ee8bc31c6ea
license: cc0
rights_owner: Cairn
keywords: [classes]
limits:
  time_limit: 1
  memory: 256

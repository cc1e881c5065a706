problem_format_version: "2025-09"
name: Rope Team
uuid: ae6873d7-0915-4dbd-96d6-f1bb6f7f0818
license: cc0
rights_owner: Cairn
keywords: [linked lists, recursion]
limits:
  time_limit: 1
  memory: 256

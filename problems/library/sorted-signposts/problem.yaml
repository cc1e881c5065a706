problem_format_version: "2025-09"
name: Sorted Signposts
uuid: 37c391a7-6de5-4c5d-bbc6-7e22563cf573
license: cc0
rights_owner: Cairn
keywords: [trees, recursion]
limits:
  time_limit: 1
  memory: 256

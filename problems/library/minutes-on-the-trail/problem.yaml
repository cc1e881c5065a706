problem_format_version: "2025-09"
name: Minutes on the Trail
uuid: 4b81fcf7-8538-445b-8b3c-1851765b40be
license: cc0
rights_owner: Cairn
keywords: [basics, math]
limits:
  time_limit: 1
  memory: 256

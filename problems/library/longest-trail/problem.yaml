problem_format_version: "2025-09"
name: Longest Trail
uuid: 6a2441c3-6d60-4bcb-ab88-a43b3b5414c7
license: cc0
rights_owner: Cairn
keywords: [graphs, trees]
limits:
  time_limit: 2
  memory: 256

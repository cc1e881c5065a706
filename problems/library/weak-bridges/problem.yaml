problem_format_version: "2025-09"
name: Weak Bridges
uuid: 71d6cca7-5381-4d79-ad29-e4ad56befd34
license: cc0
rights_owner: Cairn
keywords: [graphs, trees]
limits:
  time_limit: 1
  memory: 256

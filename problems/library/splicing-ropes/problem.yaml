problem_format_version: "2025-09"
name: Splicing Ropes
uuid: 7a36a5c9-d320-4384-95ec-ec92784cdeaf
license: cc0
rights_owner: Cairn
keywords: [heaps, greedy]
limits:
  time_limit: 1
  memory: 256

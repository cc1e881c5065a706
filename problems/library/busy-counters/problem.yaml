problem_format_version: "2025-09"
name: Busy Counters
uuid: 62488e09-8282-42eb-ae1c-566250b1cb2f
license: cc0
rights_owner: Cairn
keywords: [heaps, stacks and queues]
limits:
  time_limit: 1
  memory: 256

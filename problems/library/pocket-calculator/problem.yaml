problem_format_version: "2025-09"
name: Pocket Calculator
uuid: 97c9b43f-2e08-4b7c-9f36-cd5ae1c5b8c2
license: cc0
rights_owner: Cairn
keywords: [stacks and queues, strings]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Nested Tents
uuid: d2d8ee0e-281e-45b8-9642-36d612149467
license: cc0
rights_owner: Cairn
keywords: [stacks and queues, strings, simulation]
limits:
  time_limit: 1
  memory: 256

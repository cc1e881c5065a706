problem_format_version: "2025-09"
name: Next Warmer Day
uuid: b1986c05-081a-4312-8678-e0a53b373869
license: cc0
rights_owner: Cairn
keywords: [stacks and queues]
limits:
  time_limit: 1
  memory: 256

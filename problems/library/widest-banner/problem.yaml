problem_format_version: "2025-09"
name: Widest Banner
uuid: 4093a679-ed8a-41fb-aa38-db3698b0bdd2
license: cc0
rights_owner: Cairn
keywords: [stacks and queues]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Fence Round the Trees
uuid: bdbad672-7335-4c46-a55e-d19d19484297
license: cc0
rights_owner: Cairn
keywords: [geometry, sorting, stacks and queues]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Strongest Gusts
uuid: ace42c9b-b1f6-49f3-bba3-dc68f98ce9e1
license: cc0
rights_owner: Cairn
keywords: [sliding window, stacks and queues]
limits:
  time_limit: 1
  memory: 256

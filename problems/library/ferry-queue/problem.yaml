problem_format_version: "2025-09"
name: Ferry Queue
uuid: 5f7499a8-c540-4063-8946-73fd56620aee
license: cc0
rights_owner: Cairn
keywords: [simulation, loops, lists]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Turn the Train
uuid: 85279c85-bb55-4f06-aa3b-3032da9f9af1
license: cc0
rights_owner: Cairn
keywords: [linked lists]
limits:
  time_limit: 1
  memory: 256

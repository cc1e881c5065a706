problem_format_version: "2025-09"
name: Circular Line
uuid: 9900ad56-3adf-4107-a486-973a4b6b9b5c
license: cc0
rights_owner: Cairn
keywords: [linked lists, two pointers]
limits:
  time_limit: 1
  memory: 256

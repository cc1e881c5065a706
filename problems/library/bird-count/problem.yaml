problem_format_version: "2025-09"
name: Bird Count
uuid: 5870c476-c4a8-4af9-8ba6-fd7cf3bc0ea1
license: cc0
rights_owner: Cairn
keywords: [dictionaries, strings]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Days in the Month
uuid: 5ebad583-8612-4910-8e72-ec00638b64f6
license: cc0
rights_owner: Cairn
keywords: [conditions, math]
limits:
  time_limit: 1
  memory: 256

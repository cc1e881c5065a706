problem_format_version: "2025-09"
name: Summit Logbook
uuid: bc5f69e1-1129-4a4b-ac9a-ccbd619401cb
license: cc0
rights_owner: Cairn
keywords: [files, strings]
limits:
  time_limit: 1
  memory: 256

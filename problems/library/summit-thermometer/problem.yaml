problem_format_version: "2025-09"
name: Summit Thermometer
uuid: 86907ddf-c41b-421d-bfc9-0514691157bf
license: cc0
rights_owner: Cairn
keywords: [basics, math]
limits:
  time_limit: 1
  memory: 256

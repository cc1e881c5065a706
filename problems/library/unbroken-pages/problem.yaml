problem_format_version: "2025-09"
name: Unbroken Pages
uuid: 10ef7c7e-df45-4e42-aaaa-acd8788eb04b
license: cc0
rights_owner: Cairn
keywords: [hashing, sets]
limits:
  time_limit: 1
  memory: 256

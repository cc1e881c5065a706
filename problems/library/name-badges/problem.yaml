problem_format_version: "2025-09"
name: Name Badges
uuid: d43f5684-8f5c-4b49-ad7d-6b270f54ce78
license: cc0
rights_owner: Cairn
keywords: [strings]
limits:
  time_limit: 1
  memory: 256

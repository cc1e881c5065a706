problem_format_version: "2025-09"
name: Short Shopping Street
uuid: 9d7e28fe-02a5-4753-9f3b-8a86fb9fb44c
license: cc0
rights_owner: Cairn
keywords: [sliding window, hashing]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
name: Weather Report
uuid: fe7d6898-5035-4430-87da-d878f5cc5bd1
license: cc0
rights_owner: Cairn
keywords: [files, dictionaries]
limits:
  time_limit: 1
  memory: 256

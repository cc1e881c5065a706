problem_format_version: "2025-09"
name: Little Summits
uuid: f1c47942-fb81-4bcb-8445-65f6deb33140
license: cc0
rights_owner: Cairn
keywords: [lists, loops]
limits:
  time_limit: 1
  memory: 256

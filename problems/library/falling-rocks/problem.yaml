problem_format_version: "2025-09"
name: Falling Rocks
uuid: 17ed5613-28f5-4674-bf60-b7726baf37b8
license: cc0
rights_owner: Cairn
keywords: [grids, simulation]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
type: interactive
name: Heavy Coin
uuid: 3d71d72d-5295-4459-954a-e4d91c9a4aa8
license: cc0
rights_owner: Cairn
keywords: [interactive, math]
limits:
  time_limit: 1
  memory: 256

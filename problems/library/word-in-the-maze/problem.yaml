problem_format_version: "2025-09"
name: Word in the Maze
uuid: a502a75f-300b-441f-b17b-4ea8c6091804
license: cc0
rights_owner: Cairn
keywords: [backtracking, grids]
limits:
  time_limit: 1
  memory: 256

problem_format_version: "2025-09"
type: scoring
name: Heavy Crates
uuid: 144dec92-b5a4-4755-b19e-7f69c8e739c2
license: cc0
rights_owner: Cairn
keywords: [brute force, binary search, sorting]
limits:
  time_limit: 1
  memory: 256

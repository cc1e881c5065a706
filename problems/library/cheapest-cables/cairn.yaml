rating: 1700
prompts: ignore
hints:
  - >-
    Would a cheapest network ever contain a ring of cables? How many cables does it have?
  - >-
    Look at the cheapest cable of all. Can it be a mistake to lay it? What about the next cheapest?
  - >-
    Go through the cables from cheap to dear, and lay each one whose ends are not connected yet.
    Union-find tells you that quickly. At the end, count the cables that you laid.
generate:
  secret/10-random-small: random 12 25 1 1
  secret/11-every-pair: random 40 780 1 2
  secret/12-two-halves: split 400 900 1 3
  secret/13-dear-star: star 20000 19999 999000 4
  secret/14-random-largest: random 20000 30000 1 5

kind: function
rating: 1700
prompts: ignore
hints:
  - >-
    The best banner is exactly as high as the lowest house behind it. If you choose that house, how
    wide can the banner be?
  - >-
    It reaches to the nearest lower house on each side. Can you find those for all the houses
    without walking outwards from each one?
  - >-
    Go from left to right with a stack of unfinished banners, each with its start and its height. A
    lower house ends all taller banners, so pop and measure them. Its own banner starts where the
    last of those started. Add a house of height $0$ at the end.
generate:
  secret/12-many-ties: 1000 1 6 random 1
  secret/13-random: 3000 0 100000 random 2
  secret/14-largest-hill: 30000 0 100000 hill 3
  secret/15-largest-area: 30000 100000 100000 random 4

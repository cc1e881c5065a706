rating: 800
prompts: ignore
hints:
  - >-
    Walk along the list and remember two things: the greatest height so far, and the number of the
    camp that has it.
  - >-
    Start with the first camp as the best one. Starting with a height of $0$ goes wrong when every
    camp is below sea level.
  - >-
    Replace the best camp only when a new one is strictly higher. Python counts positions from $0$,
    but the camps are numbered from $1$.

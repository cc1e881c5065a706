rating: 1200
prompts: ignore
hints:
  - >-
    Rocks never move sideways, so you can solve each column on its own.
  - >-
    A rock can only settle once the rocks below it have settled. In which order should you go
    through a column?
  - >-
    Go from the bottom up, and remember the row in which the next rock will land. How does a rock
    change that row? How does a ledge?
generate:
  secret/20-random-small: 8 9 30 15 1
  secret/21-tall: 100 1 40 5 2
  secret/22-wide: 2 100 40 10 3
  secret/23-no-ledges: 100 100 30 0 4
  secret/24-largest: 100 100 35 8 5

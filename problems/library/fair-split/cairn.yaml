rating: 1200
prompts: ignore
hints:
  - >-
    Giving each item to the lighter pack is not always best: try it on the first sample. How many
    splits are there in all?
  - >-
    Each item goes into the first pack or stays out of it, so there are at most $2^{16} = 65536$
    splits. You can try them all.
  - >-
    Keep a list of the weights that the first pack can have, starting with just 0. How does one more
    item change that list? The second pack holds the rest.
generate:
  secret/20-random-small: 7 1 100 1
  secret/21-random-heavy: 8 1 1000000000 2
  secret/22-close-weights: 15 999999000 1000000000 3
  secret/23-largest-light: 16 1 100000 4
  secret/24-largest: 16 1 1000000000 5

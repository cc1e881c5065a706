rating: 900
prompts: ignore
hints:
  - >-
    Every item counts the same, whatever it weighs. If you could take just one, which would leave
    the most room?
  - >-
    The lightest way to take $m$ items is to take the $m$ lightest ones.
  - >-
    Sort the weights. Take items from the light end until the next one does not fit.
generate:
  secret/20-random-small: 30 300 50 1
  secret/21-few-fit: 2000 1000000000 1000000000 2
  secret/22-largest-all-fit: 50000 1000000000 20000 3
  secret/23-largest: 50000 1000000000 60000 4

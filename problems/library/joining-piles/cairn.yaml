rating: 1900
prompts: ignore
hints:
  - >-
    Always making the cheapest join does not work, as the first sample shows. Think about the very
    last join instead. What does it cost?
  - >-
    The last join puts together a left part and a right part of the row. Each was made into one pile
    on its own, so each is a smaller copy of the problem.
  - >-
    Find the least work for every stretch of neighbouring piles, short stretches first. For each,
    try every place to cut it in two, and add the number of logs in the whole stretch.
generate:
  secret/10-many-ties: 11 1 3 1
  secret/11-random-small: 11 1 1000 2
  secret/12-all-large: 149 900 1000 3
  secret/13-random-largest: 150 1 1000 4

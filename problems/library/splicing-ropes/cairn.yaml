kind: function
rating: 1300
prompts: ignore
hints:
  - >-
    A piece that is spliced early is paid for again in every later splice of its rope. Which pieces
    should go first?
  - >-
    Always splice the two shortest ropes that you have. The new rope goes back among the others, and
    may no longer be one of the shortest.
  - >-
    Keep the lengths in a heap, with the module `heapq`. Pop two, add their sum to the cost, and
    push the sum back, until one rope is left.
generate:
  secret/10-many-short: 1000 1 5 10
  secret/11-random: 1500 1 10000 11
  secret/12-most-and-long: 40000 9990 10000 12
  secret/13-most-and-random: 40000 1 10000 13

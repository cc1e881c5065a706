kind: function
rating: 1200
prompts: ignore
hints:
  - >-
    The notices come in any order. Which order would make them easy to join?
  - >-
    Go through them by their starts. A notice can then only join the last stretch that you have
    made.
  - >-
    If a notice starts after the end of the last stretch, it begins a new one. Otherwise the last
    stretch ends at the greater of the two ends.
generate:
  secret/11-many-touch: 500 1200 3 11
  secret/12-long-notices: 2000 1000000000 4000000 12
  secret/13-most-notices: 20000 1000000000 30000 13

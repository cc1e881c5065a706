kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Say that the path starts at height $0$, and work out the height after each section. How do you
    get a walk's gain from two of these heights?
  - >-
    A walk that ends at height $h$ gains $k$ metres just when it starts at height $h - k$.
  - >-
    Go along the path with a dictionary that counts how often you have been at each height,
    beginning with height $0$ once. After each section, add the count of $h - k$ to the answer, and
    only then count $h$ itself.
generate:
  secret/11-highest-gain: 1200 1000 1000 1000000 1
  secret/12-lowest-gain: 1100 -1000 -1000 -1000000 2
  secret/13-gentle: 1000 -2 2 3 3
  secret/14-longest-flat: 30000 0 0 0 4
  secret/15-longest-random: 30000 -1000 1000 -777 5

rating: 1200
prompts: ignore
hints:
  - >-
    Visiting every house of every shift is too slow. Compare the totals of two houses that stand
    side by side. Which shifts make them differ?
  - >-
    A shift changes the difference between neighbours in only two places: where it starts, and just
    after it ends.
  - >-
    Keep a list of those differences. For each shift, add $w$ at $l$ and subtract $w$ at $r + 1$.
    The running sums of this list are the totals.
generate:
  secret/10-short-street: 10 2000 any 1
  secret/11-short-shifts: 30000 3000 short 2
  secret/12-random: 30000 30000 any 3
  secret/13-largest-totals: 30000 30000 heaviest 4

rating: 1200
prompts: ignore
hints:
  - >-
    Think about the last jump onto a stone. Where can it have come from?
  - >-
    The number of ways to reach a stone is the sum of the numbers for the two places before it. What
    is the number for a missing stone?
  - >-
    Work from the near bank to the far bank, and keep the numbers in a list so that each is worked
    out once. Take the remainder after each addition.
generate:
  secret/11-long-but-forced: 501 100 1
  secret/12-needs-the-remainder: 90 0 2
  secret/13-random-gaps: 5000 15 3
  secret/14-largest: 100000 0 4

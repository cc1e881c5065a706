rating: 1500
prompts: ignore
hints:
  - >-
    There are only $n$ crossings. What must happen within the first $n$ moves?
  - >-
    Once you return to a crossing, the walk repeats for ever. It has a lead-in, which may be empty,
    and then a loop.
  - >-
    Note the move on which you first reach each crossing. The first return gives the length of the
    loop, and whole laps can be skipped with a remainder.
generate:
  secret/20-medium: 300 100000 200 77 1
  secret/21-long-lead-in: 2000 1500 2000 13 2
  secret/22-one-big-loop: 20000 1000000000000000000 19999 19999 3
  secret/23-largest: 20000 987654321987654321 20000 12007 4

rating: 1900
prompts: ignore
hints:
  - >-
    For the first subtask, move each boat one pool at a time. In the second, a subtraction is
    enough.
  - >-
    Suppose that you know, for every pool, where a boat is after $4$ minutes. How can you find the
    same for $8$ minutes?
  - >-
    Make a table for $1, 2, 4, 8, \ldots$ minutes, with the sea as a pool $0$ that leads to itself.
    Any $k$ is a sum of different powers of two, so a boat needs at most $15$ jumps.
generate:
  secret/1-small/08-random: 500 500 8 1
  secret/2-one-stream/12-longest: 20000 20000 1 2
  secret/3-large/13-shallow: 5000 5000 5000 3
  secret/3-large/14-deep: 20000 20000 2 4

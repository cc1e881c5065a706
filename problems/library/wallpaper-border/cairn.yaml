rating: 1900
prompts: ignore
hints:
  - >-
    Suppose that a piece of length $i$ has the period $p$. Compare its first $i - p$ letters with
    its last $i - p$ letters.
  - >-
    The shortest period belongs to the longest **overlap**: a start of the piece that is also its
    end, and is not the whole piece. Find that length for every piece, from left to right.
  - >-
    Try to extend the previous piece's overlap by one letter. If that fails, the next one to try is
    the overlap of that overlap, whose length you have already stored.
generate:
  secret/11-nested-repeats: 1000 nested 1
  secret/12-random: 30000 random 2
  secret/13-nested-repeats-largest: 200000 nested 3
  secret/14-odd-one-last: 200000 odd-one-last 4

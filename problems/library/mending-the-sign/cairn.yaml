kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    Look at the last letter of each text. What can happen to these two letters?
  - >-
    The old one is taken off, or the new one is put in, or the old one becomes the new one. Each
    choice leaves the same task for shorter texts.
  - >-
    Fill a table whose cell $(i, j)$ holds the fewest fixes from the first $i$ old letters to the
    first $j$ new ones. It follows from the cells above, to the left, and above left. Row $0$ and
    column $0$ count $0, 1, 2, \ldots$
generate:
  secret/13-short-to-long: 1 300 26 1
  secret/14-small: 9 8 3 2
  secret/15-largest-three-letters: 300 280 3 3
  secret/16-largest-whole-alphabet: 300 300 26 4

rating: 800
prompts: ignore
comparison: layout
hints:
  - >-
    Look at the first sample. For each row, write down how many spaces come first, and how many
    stones follow.
  - >-
    Counting from $1$ at the top, row $r$ has $n - r$ spaces and then $r$ stones.
  - >-
    `"[]" * 3` is `"[][][]"`, and spaces repeat in the same way. Loop over `range(1, n + 1)`, and
    join the two parts of each row with `+`.

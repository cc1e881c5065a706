rating: 800
prompts: ignore
hints:
  - >-
    A `for` loop repeats its indented lines, once for each number in a `range`.
  - >-
    `range(start, stop, step)` counts down if the step is negative. It never gives `stop` itself:
    `range(9, 3, -2)` gives $9$, $7$ and $5$.
  - >-
    Start at $n$, stop at $0$, and step by `-k`. Print `Hut` after the loop, on a line that is not
    indented.

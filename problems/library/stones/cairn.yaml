rating: 800
prompts: ignore
hints:
  - >-
    Every move takes three stones, so you want as many moves as possible.
    Does the order of the moves matter, or only how many of each kind you make?
  - >-
    Suppose that you make move 1 exactly $x$ times. How many times can you then make move 2?
    There are few enough values of $x$ to try them all.
  - >-
    You can also do without trying every $x$. Only the second pile is used by both moves.
    Which move uses less of it?

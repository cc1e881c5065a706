rating: 900
prompts: ignore
hints:
  - >-
    First decide whether there is a triangle at all. Remember that any of the three poles may be the
    longest.
  - >-
    There is no triangle if `a >= b + c`, or if the same holds for `b` or for `c`.
  - >-
    Use one chain of `if` and `elif`, in this order: no triangle, all three equal, any two equal,
    anything else. There are three pairs to compare.

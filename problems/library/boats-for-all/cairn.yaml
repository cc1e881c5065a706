rating: 800
prompts: ignore
hints:
  - >-
    Try boats with $4$ seats, and groups of $7$, $8$ and $9$. When does `n // k` give too few boats?
  - >-
    You need to divide and round up. What could you add to $n$ first, so that even one extra person
    makes `//` count another boat, but a full boat does not?
  - >-
    The number of boats is `(n + k - 1) // k`. Count all their seats, and take away the $n$ that are
    used.

rating: 900
prompts: ignore
hints:
  - >-
    The trees fit into $r$ equal rows when `n % r == 0`. Try $r = 2, 3, 4, \ldots$ and stop at the
    first that works.
  - >-
    If only $n$ rows work, that could be a billion tries. But $5$ rows of $7$ can be turned into $7$
    rows of $5$. How large can the smaller of the two numbers be?
  - >-
    Try $r$ only while `r * r <= n`. If none of those divides $n$, the answer is $n$ rows of one
    tree.

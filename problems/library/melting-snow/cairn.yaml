rating: 800
prompts: ignore
hints:
  - >-
    Follow the snow day by day. Keep its depth in one variable, and count the days in another.
  - >-
    You do not know the number of days in advance. A `while` loop repeats for as long as its
    condition is true.
  - >-
    While the depth is above $0$: take away `depth // 4`, then take away $w$, and add $1$ to the
    days.

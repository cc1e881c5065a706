rating: 900
prompts: ignore
hints:
  - >-
    You need the digits one at a time. What are `3526 % 10` and `3526 // 10`?
  - >-
    `n % 10` is the last digit, and `n // 10` is the number without it. Repeat both for as long as
    `n` is above $0$.
  - >-
    Start two totals at $0$. In the loop, add the digit to one if `digit % 2 == 1`, and otherwise to
    the other. Compare them after the loop.

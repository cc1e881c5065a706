rating: 800
prompts: ignore
hints:
  - >-
    There are three kinds of month: February, those with $30$ days, and all the rest. The year
    matters for only one kind.
  - >-
    A year is divisible by $4$ when `year % 4 == 0`.
  - >-
    A leap year is divisible by $400$, `or` it is divisible by $4$ `and` not by $100$. Test that
    only when the month is $2$.

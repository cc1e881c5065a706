rating: 800
prompts: ignore
hints:
  - >-
    How many whole hours fit into $135$ minutes? How many minutes are left over?
  - >-
    `//` divides and rounds down, and `%` gives the remainder: `17 // 5` is `3`, and `17 % 5` is
    `2`.
  - >-
    The hours are `n // 60` and the minutes are `n % 60`. In an f-string, `{minutes:02}` writes a
    number with at least two digits.

rating: 900
prompts: ignore
comparison: layout
hints:
  - >-
    Build the new sign one character at a time. There are three cases: a small letter, a capital,
    and anything else.
  - >-
    `ord(c) - ord("a")` is the position of a small letter in the alphabet, from $0$ to $25$.
    `chr(ord("a") + position)` turns a position back into a letter.
  - >-
    The new position is `(position + k) % 26`. For a capital, count from `"A"` instead. Copy any
    other character as it is.

kind: function
credits_each_test: true
tests:
  secret/04-round-the-clock: {points: 8}
rating: 1100
prompts: ignore
hints:
  - >-
    `raise ValueError("some message")` ends the function at once. Rule out each kind of bad text in
    turn, and return the answer last.
  - >-
    Check the length before you look at `text[2]`. And do not leave the digits to `int`: it also
    accepts `" 7"` and `"+7"`.
  - >-
    The length must be $5$, `text[2]` must be a colon, and `text[:2]` and `text[3:]` must pass
    `isdigit()`. Then convert those two, and check that they are at most $23$ and $59$.

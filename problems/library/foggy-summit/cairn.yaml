rating: 1400
prompts: ignore
hints:
  - >-
    One height does not tell you on which side of the summit you are. What do the heights of two
    posts side by side tell you?
  - >-
    If post $i + 1$ is higher than post $i$, the summit is at $i + 1$ or beyond. Otherwise it is at
    $i$ or before.
  - >-
    Keep the range that may hold the summit, and compare the two posts in its middle. Two questions
    halve the range, and $2^{20}$ is more than a million.

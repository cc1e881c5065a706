rating: 1100
prompts: ignore
hints:
  - >-
    A ferry leaves at the multiples of its period. Start with two ferries, with periods $4$ and $6$.
    Why is the answer not $24$?
  - >-
    Two ferries with periods $a$ and $b$ leave together every $a \cdot b / \gcd(a, b)$ minutes. Here
    $\gcd$ is the greatest common divisor, which Python has as `math.gcd`.
  - >-
    Treat those two as one ferry with the longer period, and add the others one at a time. Divide
    with `//`, not `/`, and compare the result with $c$.

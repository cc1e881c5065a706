kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Taking the largest stamp that fits does not always work. Look at the first sample.
  - >-
    Suppose that you knew the answer for every smaller amount. What are the choices for the last
    stamp?
  - >-
    Fill a list `fewest` from $0$ up to the amount. Each entry is one more than the smallest
    `fewest[total - value]`, over the values that fit. Use infinity for a total that cannot be made.

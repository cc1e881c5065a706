rating: 800
prompts: ignore
hints:
  - >-
    The average is the total of all the times, divided by how many there are.
  - >-
    `sum(times)` adds up a list. You can also start a total at $0$ and add each time to it in a
    `for` loop.
  - >-
    Python has two kinds of division: `7 / 2` is `3.5`, but `7 // 2` is `3`. You need the one that
    keeps the fraction.

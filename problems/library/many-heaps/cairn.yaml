rating: 1500
prompts: ignore
hints:
  - >-
    Start with two heaps. If they are equal, your opponent can copy each of your moves. What should
    you do if they differ?
  - >-
    Write the sizes in binary, one under another. In the losing positions $(1, 2, 3)$ and $(1, 4,
    5)$, how many ones are in each column?
  - >-
    A position is losing exactly when the XOR of all the sizes, `^` in Python, is $0$. You want to
    leave such a position.
  - >-
    Let $x$ be the XOR of all the sizes. To make it $0$, a heap of size `a` must become `a ^ x`.
    When is that a legal move?
generate:
  secret/20-random-200: random 200 1
  secret/21-losing-301: losing 301 2
  secret/22-largest-random: random 30000 3
  secret/23-largest-losing: losing 30000 4
  secret/24-largest-last-heap-wins: last 30000 5

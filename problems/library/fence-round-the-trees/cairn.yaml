rating: 2000
prompts: ignore
hints:
  - >-
    Walk anticlockwise along the fence. Which way do you turn at every corner? A cross product tells
    you which way three points turn.
  - >-
    Sort the trees by $x$, and then by $y$. The first and the last are corners, and they split the
    fence into a lower and an upper half.
  - >-
    Build the lower half on a stack. Before you add a tree, remove the top one for as long as the
    last two and the new one do not make a left turn. For the upper half, do the same in reverse
    order.
generate:
  secret/14-crowded: square 60 4 1
  secret/15-random-medium: square 500 100 2
  secret/16-random-largest: square 10000 1000000000 3
  secret/17-all-are-corners: lens 10000 1000000000 4

rating: 1700
prompts: ignore
hints:
  - >-
    Taking the larger end can uncover something much better for your opponent. What does the row
    look like after a few moves?
  - >-
    The coins left always form one stretch of the row, from $i$ to $j$. There are only about $n^2 /
    2$ stretches.
  - >-
    For each stretch, find how far ahead the player who moves first in it can finish. After one
    move, the opponent is that player in a shorter stretch.
  - >-
    Work from short stretches to long ones. The lead in the whole row and the sum of all the coins
    together give your total.
generate:
  secret/20-random-15: 15 1 100 1
  secret/21-random-16: 16 1 1000000 2
  secret/22-random-499: 499 1 1000000 3
  secret/23-largest-random: 500 1 1000000 4
  secret/24-largest-close-values: 500 999990 1000000 5

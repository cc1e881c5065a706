rating: 1000
prompts: ignore
hints:
  - >-
    Take $k = 3$ and work out who wins with $1$, $2$, $3$ and so on up to $9$ pebbles. Which piles
    are bad for the player who must move?
  - >-
    Whatever your opponent takes, you can reply so that the two moves together take exactly $k + 1$
    pebbles.
  - >-
    The pile is far too large to play out. What does the remainder of $n$ divided by $k + 1$ tell
    you?
generate:
  secret/20-random-small: 300 200 20 1
  secret/21-random-medium: 300 1000000000 100000000 2
  secret/22-random-huge-moves: 1000 1000000000000000000 100000000000000000 3
  secret/23-random-huge-piles: 1000 1000000000000000000 1000 4

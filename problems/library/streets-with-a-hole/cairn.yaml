rating: 1800
prompts: ignore
hints:
  - >-
    Forget the hole at first. A route is a row of moves east and north, and you know how many there
    are of each. In how many orders can they come?
  - >-
    Count the routes that do pass the hole, and subtract them. Each is a route to the hole, followed
    by a route from it.
  - >-
    You need many binomial coefficients modulo a prime $p$. Work out all the factorials once. To
    divide by $v$, multiply by $v^{p-2}$ modulo $p$.
generate:
  secret/11-small-town: 1000 8 3 5 any 1
  secret/12-middling-town: 300 300 170 120 any 2
  secret/13-random: 10000 50000 21000 32000 any 3
  secret/14-long-deliveries: 10000 50000 25001 24000 long 4

rating: 1600
prompts: ignore
hints:
  - >-
    There are far more questions than villages. Could you work out every possible answer before you
    read the questions?
  - >-
    Start with a table of the direct roads. Now allow routes to pass through village $1$. How does
    the entry from $a$ to $b$ change?
  - >-
    Allow one more village $k$ at a time. For every $a$ and $b$, see whether going from $a$ to $k$
    and then from $k$ to $b$ is shorter. The loop over $k$ must be the outermost.
generate:
  secret/10-random-small: 8 14 60 1
  secret/11-few-roads: 80 130 500 2
  secret/12-random-medium: 30 200 300 3
  secret/13-random-largest: 80 6000 20000 4

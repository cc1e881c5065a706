rating: 2000
prompts: ignore
hints:
  - >-
    One search gives the total for one hut, but $n$ searches are too slow. Compare the totals of two
    huts that share a path.
  - >-
    Move the meeting along one path of length $d$. Whose walk gets shorter, whose gets longer, and
    by how much?
  - >-
    Hang the map from hut $1$, and count the huts in each subtree. Moving the meeting down into a
    subtree of $s$ huts saves $d$ for $s$ wardens, and adds $d$ for the other $n - s$. Find the
    total for hut $1$, and work downwards.
generate:
  secret/09-random-small: 20 20 1 1
  secret/10-deep-medium: 300 4 1 2
  secret/11-longest-chain: 10000 1 1000 3
  secret/12-random-largest: 10000 10000 1 4

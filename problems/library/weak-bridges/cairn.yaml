rating: 2100
prompts: ignore
hints:
  - >-
    A bridge is safe exactly when it lies on a ring. Testing each bridge with a search of its own is
    too slow.
  - >-
    Run a depth-first search, and look at the tree of bridges that it uses. No other bridge can be
    weak. Where in the tree can the two ends of such another bridge be?
  - >-
    Every other bridge joins a farm to one of its ancestors. The tree's bridge into a farm $v$ is
    weak unless another bridge leads from the subtree of $v$ to above $v$.
  - >-
    For each subtree, find the smallest depth that one of its other bridges reaches. Work from the
    leaves up. Tell bridges apart by their numbers, and not by their ends.
generate:
  secret/11-random-small: random 25 28 1
  secret/12-chain-medium: chain 200 240 2
  secret/13-random-medium: random 400 350 3
  secret/14-chain-largest: chain 10000 15000 4
  secret/15-random-largest: random 10000 15000 5

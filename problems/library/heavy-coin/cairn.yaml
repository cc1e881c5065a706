rating: 1500
prompts: ignore
hints:
  - >-
    Halving $2000$ coins takes about $11$ weighings. But the balance has three possible replies.
    What do you learn from `equal`?
  - >-
    Split the coins that may be heavy into three groups, and weigh two of them. Every reply leaves
    just one group.
  - >-
    Make the groups as even as you can, with the two on the pans of equal size. For $m$ coins, $m /
    3$ rounded up on each pan will do. Note that $3^7 = 2187$.

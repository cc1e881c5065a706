rating: 1700
prompts: ignore
hints:
  - >-
    There are $4950$ pairs among $100$ ponies, and you have only $6$ races for each pony. Most
    results must follow from others.
  - >-
    Suppose that some ponies are already in order. How few races do you need to find the place of
    one more? Or to join two groups that are each in order?
  - >-
    Either insert each pony by binary search, or order each half and merge the two by racing their
    fastest ponies. Both need at most $573$ races, whatever the replies are.

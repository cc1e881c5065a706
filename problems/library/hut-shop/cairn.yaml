comparison: by_line
rating: 900
prompts: ignore
hints:
  - >-
    You will need to find a price by the name of its item. Which kind of collection does that?
  - >-
    Start with `prices = {}`, and store each line of the price list with `prices[item] =
    int(price)`.
  - >-
    For each order, `item in prices` says whether it is sold. If so, it costs `prices[item]` times
    the count. Add that to a running total.

rating: 800
prompts: ignore
hints:
  - >-
    To judge a post you need its neighbours too. Loop over the indexes of the list, not over its
    values.
  - >-
    The neighbours of `heights[i]` are `heights[i - 1]` and `heights[i + 1]`. For which `i` do both
    exist?
  - >-
    Let `i` go through `range(1, n - 1)`. Collect `i + 1` for each summit, as the posts are numbered
    from $1$.

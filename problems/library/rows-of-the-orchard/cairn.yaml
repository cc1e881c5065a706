kind: function
rating: 1200
prompts: ignore
hints:
  - >-
    If you had a list of all the plots in one row, how would you find the plots of the next row?
  - >-
    Start with a list that holds only the top plot. Add up its apples, then replace it by a list of
    all the plots that its plots lead to. Stop when the list is empty.
generate:
  secret/12-random-small: 40 random 12
  secret/13-deepest: 400 deep 13
  secret/14-random-largest: 400 random 14

comparison: by_line
rating: 900
prompts: ignore
hints:
  - >-
    Neither the order of a diary nor its repeats matter. Which kind of collection forgets both?
  - >-
    `x in some_list` searches the whole list. `x in some_set` takes about one step, however large
    the set is.
  - >-
    For two sets, `a & b` holds what is in both, and `a - b` holds what is only in `a`. A set has no
    order, so use `sorted` before you print.
generate:
  secret/09-random-small: 300 200 500 1
  secret/10-long-first: 20000 5 100000 2
  secret/11-long-second: 5 20000 40 3
  secret/12-largest: 20000 20000 100000 4

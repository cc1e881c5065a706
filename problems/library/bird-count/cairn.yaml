rating: 1000
prompts: ignore
hints:
  - >-
    First find out how many times each name appears. Calling `names.count(name)` for every name is
    too slow, because each call reads the whole list.
  - >-
    Use a dictionary that maps a name to its count. Read the notebook once, and add $1$ to the count
    of each name as you meet it.
  - >-
    Go through the names in alphabetical order with `sorted(counts)`. Replace the best name only
    when you find a strictly larger count.
generate:
  secret/20-few-kinds: 300 7 1 1
  secret/21-many-kinds: 1000 400 1 2
  secret/22-one-kind-often: 2000 1 3 3
  secret/23-largest-all-different: 50000 50000 10 4
  secret/24-largest-with-repeats: 50000 20000 3 5

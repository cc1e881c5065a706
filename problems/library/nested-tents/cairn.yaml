rating: 1100
prompts: ignore
hints:
  - >-
    When a closing bracket comes, only one of the open tents may be closed. Which one?
  - >-
    Keep the open tents in a list. The newest is at the end, where `append` and `pop` are fast.
  - >-
    A closing bracket is a mistake if the list is empty, or if its last item is of another kind. If
    there is no mistake, look at what is left in the list.
generate:
  secret/20-random-tidy: tidy 2000 1
  secret/21-random-mistake: mistake 2000 2
  secret/22-deepest: deep 100000 3
  secret/23-all-open: open 100000 4
  secret/24-largest-mistake: mistake 100000 5

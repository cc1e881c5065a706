kind: function
rating: 1500
prompts: ignore
hints:
  - >-
    Which chores could be done first? Which of those should be?
  - >-
    For each chore, count the chores that it still waits for. When you finish one, only the counts
    of those that wait for it change.
  - >-
    Keep the chores that wait for nothing in a heap, and always take the smallest. If the heap runs
    out before all chores are done, there is no plan.
generate:
  secret/13-few-rules: 300 200 possible 1
  secret/14-many-rules: 1000 5000 possible 2
  secret/15-one-ring: 1000 2000 ring 3

kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Do not follow the clock minute by minute. Take the customers in order. What must you know about
    the counters to place the next one?
  - >-
    For each counter, only the time at which it becomes free matters. A customer starts at the
    earliest of those times, or on arriving if that is later.
  - >-
    Keep the $k$ times in a heap, with the module `heapq`. For each customer, replace the smallest
    by the time at which that customer finishes.
generate:
  secret/11-many-ties: 7 1000 400 5 11
  secret/12-queue-comes-and-goes: 5 5000 500000000 1000000 12
  secret/13-one-counter: 1 5000 1000000000 1000000 13
  secret/14-great-rush: 15000 30000 100000 1000000 14

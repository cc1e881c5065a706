kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    For each first shop, think of the shortest stretch that will do. When the first shop moves to
    the right, can the last one ever move to the left?
  - >-
    Grow a window on the right until it has everything. Then shrink it from the left for as long as
    it still does. Checking every kind at each step is too slow, though.
  - >-
    For each kind, keep how many more you need, and let that go below zero for spare items. Also
    keep the total of missing items. A shop changes that total only if its item is not a spare.
generate:
  secret/12-few-kinds: 500 12 4 random 1
  secret/13-longest-list: 10 30000 30000 random 2
  secret/14-largest-many-kinds: 30000 8000 12000 sold 3
  secret/15-largest-everything: 30000 30000 30000 sold 4

kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    Calling `max` on each window is too slow when `k` is large. Which readings in a window can never
    be shown again?
  - >-
    Once a stronger reading arrives, a weaker one before it is of no more use. In what order are the
    readings that remain?
  - >-
    Keep the positions of the useful readings in a `collections.deque`. Remove weaker readings from
    the back before you add a new one. Remove the front one when it is too old. The front is then
    the strongest.
generate:
  secret/11-many-ties: 1000 7 5 random 1
  secret/12-short-windows: 3000 50 100000 random 2
  secret/13-longest-window: 40000 40000 100000 random 3
  secret/14-largest-random: 40000 15000 100000 random 4
  secret/15-largest-falling: 40000 20000 100000 falling 5

kind: function
rating: 1500
prompts: ignore
hints:
  - >-
    Think about one column at a time. What decides how high the water stands above it?
  - >-
    The water rises to the lower of two walls: the tallest column on the left, and the tallest on
    the right. Searching for them again at each column is too slow.
  - >-
    You can find all the left walls in one pass, and all the right walls in another. Or work inwards
    from both ends, always taking the lower end next. The water then stands as high as the tallest
    column taken so far.
generate:
  secret/12-random: 500 random 1
  secret/13-rough-hill: 800 hill 2
  secret/14-largest-rough-hill: 30000 hill 3
  secret/15-deepest-pool: 30000 pool 4

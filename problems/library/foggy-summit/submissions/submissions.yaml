accepted/follow_the_slope.py:
  model_solution: true

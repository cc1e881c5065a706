accepted/lowest_reach.py:
  model_solution: true

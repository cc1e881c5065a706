accepted/from_both_ends.py:
  model_solution: true

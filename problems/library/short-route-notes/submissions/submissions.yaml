accepted/count_until_change.py:
  model_solution: true

accepted/corner_sums.py:
  model_solution: true

accepted/backtracking.py:
  model_solution: true

accepted/patterns.py:
  model_solution: true

accepted/sweep.py:
  model_solution: true

accepted/count_down.py:
  model_solution: true

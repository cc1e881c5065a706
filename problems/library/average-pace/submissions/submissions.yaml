accepted/running_total.py:
  model_solution: true

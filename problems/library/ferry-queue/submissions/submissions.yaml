accepted/running_load.py:
  model_solution: true

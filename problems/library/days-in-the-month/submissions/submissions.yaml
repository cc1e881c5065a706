accepted/one_condition.py:
  model_solution: true

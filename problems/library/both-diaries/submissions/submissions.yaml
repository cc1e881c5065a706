accepted/set_operators.py:
  model_solution: true

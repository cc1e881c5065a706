accepted/inverse_factorials.py:
  model_solution: true

accepted/remember_weights.py:
  model_solution: true

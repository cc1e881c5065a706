accepted/remainder.py:
  model_solution: true

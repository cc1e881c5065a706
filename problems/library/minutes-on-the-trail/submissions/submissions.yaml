accepted/divide_and_remainder.py:
  model_solution: true

accepted/peel_digits.py:
  model_solution: true

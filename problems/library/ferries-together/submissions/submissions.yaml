accepted/divide_by_gcd.py:
  model_solution: true

accepted/lightest_first.py:
  model_solution: true

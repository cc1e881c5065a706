accepted/f_string.py:
  model_solution: true

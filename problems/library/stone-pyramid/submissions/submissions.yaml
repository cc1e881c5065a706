accepted/repeat_strings.py:
  model_solution: true

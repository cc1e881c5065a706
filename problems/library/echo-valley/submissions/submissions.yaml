accepted/clean_and_reverse.py:
  model_solution: true

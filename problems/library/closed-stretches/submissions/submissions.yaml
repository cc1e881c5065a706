accepted/sort_and_extend.py:
  model_solution: true

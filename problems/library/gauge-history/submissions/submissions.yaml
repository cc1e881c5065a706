accepted/binary_search.py:
  model_solution: true

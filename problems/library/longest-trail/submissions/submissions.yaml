accepted/search_twice.py:
  model_solution: true

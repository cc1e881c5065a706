accepted/breadth_first_search.py:
  model_solution: true

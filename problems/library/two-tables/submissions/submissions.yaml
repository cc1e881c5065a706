accepted/search_each_group.py:
  model_solution: true

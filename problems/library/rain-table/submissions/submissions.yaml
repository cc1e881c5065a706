accepted/list_of_lists.py:
  model_solution: true

accepted/list_all_sums.py:
  model_solution: true

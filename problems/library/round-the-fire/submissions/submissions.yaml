accepted/index_in_a_list.py:
  model_solution: true

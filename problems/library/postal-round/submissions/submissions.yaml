accepted/best_for_each_set.py:
  model_solution: true

accepted/best_for_each_limit.py:
  model_solution: true

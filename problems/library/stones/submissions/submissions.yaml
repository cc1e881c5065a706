accepted/try_each_count.py:
  model_solution: true

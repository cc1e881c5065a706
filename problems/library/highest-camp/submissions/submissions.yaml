accepted/max_and_index.py:
  model_solution: true

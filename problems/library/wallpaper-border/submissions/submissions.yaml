accepted/prefix_function.py:
  model_solution: true

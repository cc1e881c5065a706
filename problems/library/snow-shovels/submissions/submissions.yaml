accepted/difference_array.py:
  model_solution: true

accepted/two_slices.py:
  model_solution: true

accepted/split_and_slice.py:
  model_solution: true

accepted/count_left_to_right.py:
  model_solution: true

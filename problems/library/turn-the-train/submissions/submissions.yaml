accepted/move_to_the_start.py:
  model_solution: true

accepted/grow_and_shrink.py:
  model_solution: true

accepted/count_every_prefix.py:
  model_solution: true

accepted/fare_then_extra.py:
  model_solution: true

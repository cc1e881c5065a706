accepted/height_or_none.py:
  model_solution: true

accepted/flood_fill.py:
  model_solution: true

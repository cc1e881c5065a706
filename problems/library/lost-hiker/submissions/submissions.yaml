accepted/numbered_directions.py:
  model_solution: true

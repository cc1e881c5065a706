accepted/landing_row.py:
  model_solution: true

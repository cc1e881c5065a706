accepted/day_by_day.py:
  model_solution: true

accepted/remember_the_stops.py:
  model_solution: true

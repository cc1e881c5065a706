accepted/follow_pebble.py:
  model_solution: true

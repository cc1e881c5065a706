accepted/thing_by_thing.py:
  model_solution: true

accepted/rerooting.py:
  model_solution: true

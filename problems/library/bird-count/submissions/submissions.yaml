accepted/tally.py:
  model_solution: true

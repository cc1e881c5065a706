accepted/round_up.py:
  model_solution: true

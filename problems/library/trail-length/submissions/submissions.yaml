accepted/total_metres.py:
  model_solution: true

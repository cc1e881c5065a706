accepted/weigh_by_thirds.py:
  model_solution: true

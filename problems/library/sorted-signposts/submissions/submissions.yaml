accepted/carry_the_limits.py:
  model_solution: true

accepted/formula.py:
  model_solution: true

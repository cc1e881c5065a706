accepted/grundy_with_sets.py:
  model_solution: true

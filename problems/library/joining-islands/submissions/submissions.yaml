accepted/union_find.py:
  model_solution: true

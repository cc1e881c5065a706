accepted/table_of_stretches.py:
  model_solution: true

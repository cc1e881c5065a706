accepted/table_of_totals.py:
  model_solution: true

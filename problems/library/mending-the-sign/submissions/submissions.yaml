accepted/table_by_rows.py:
  model_solution: true

accepted/row_by_row.py:
  model_solution: true

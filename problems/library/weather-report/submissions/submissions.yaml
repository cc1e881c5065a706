accepted/csv_module.py:
  model_solution: true

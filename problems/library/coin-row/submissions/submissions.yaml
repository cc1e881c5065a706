accepted/leads_by_length.py:
  model_solution: true

accepted/report_back.py:
  model_solution: true

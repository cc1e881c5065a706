accepted/earliest_end.py:
  model_solution: true

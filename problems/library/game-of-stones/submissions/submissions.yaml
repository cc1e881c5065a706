accepted/winning_table.py:
  model_solution: true

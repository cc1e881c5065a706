accepted/line_by_line.py:
  model_solution: true

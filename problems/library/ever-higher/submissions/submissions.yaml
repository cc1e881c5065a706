accepted/lowest_endings.py:
  model_solution: true

accepted/sliding_window.py:
  model_solution: true

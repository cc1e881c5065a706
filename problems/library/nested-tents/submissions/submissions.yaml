accepted/stack.py:
  model_solution: true

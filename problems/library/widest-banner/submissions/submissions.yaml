accepted/monotonic_stack.py:
  model_solution: true

accepted/with_a_stack.py:
  model_solution: true

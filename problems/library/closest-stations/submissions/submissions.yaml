accepted/two_pointers.py:
  model_solution: true

accepted/binary_lifting.py:
  model_solution: true

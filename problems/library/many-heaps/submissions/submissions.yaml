accepted/xor_of_all.py:
  model_solution: true

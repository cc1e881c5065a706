accepted/up_to_the_root.py:
  model_solution: true

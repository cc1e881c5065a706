accepted/convert_and_add.py:
  model_solution: true

accepted/count_the_endings.py:
  model_solution: true

accepted/halve_the_range.py:
  model_solution: true

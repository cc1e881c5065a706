accepted/two_heaps.py:
  model_solution: true

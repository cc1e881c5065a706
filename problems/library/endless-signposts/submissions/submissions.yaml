accepted/find_the_loop.py:
  model_solution: true

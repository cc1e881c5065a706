accepted/floyd_warshall.py:
  model_solution: true

accepted/dijkstra.py:
  model_solution: true

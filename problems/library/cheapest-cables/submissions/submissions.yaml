accepted/kruskal.py:
  model_solution: true

accepted/both_neighbours.py:
  model_solution: true

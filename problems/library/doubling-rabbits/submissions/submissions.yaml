accepted/square_the_matrix.py:
  model_solution: true

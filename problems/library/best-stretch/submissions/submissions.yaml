accepted/best_ending_here.py:
  model_solution: true

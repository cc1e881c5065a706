accepted/without_the_winners.py:
  model_solution: true

accepted/meet_in_the_middle.py:
  model_solution: true

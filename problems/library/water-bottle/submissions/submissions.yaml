accepted/keeps_the_water.py:
  model_solution: true

accepted/count_earlier_heights.py:
  model_solution: true

accepted/ordered_dictionary.py:
  model_solution: true

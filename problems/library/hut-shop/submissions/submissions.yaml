accepted/price_dictionary.py:
  model_solution: true

accepted/sorted_letters_as_key.py:
  model_solution: true

accepted/last_word.py:
  model_solution: true

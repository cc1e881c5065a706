accepted/character_numbers.py:
  model_solution: true

accepted/count_from_first_pages.py:
  model_solution: true

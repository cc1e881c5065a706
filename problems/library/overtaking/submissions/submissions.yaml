accepted/merge_sort.py:
  model_solution: true

accepted/heap_of_free_times.py:
  model_solution: true

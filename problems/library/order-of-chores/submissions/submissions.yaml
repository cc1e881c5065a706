accepted/heap_of_ready_chores.py:
  model_solution: true

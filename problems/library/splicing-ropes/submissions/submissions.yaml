accepted/with_a_heap.py:
  model_solution: true

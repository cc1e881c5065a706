accepted/monotonic_queue.py:
  model_solution: true

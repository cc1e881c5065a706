accepted/segment_tree.py:
  model_solution: true

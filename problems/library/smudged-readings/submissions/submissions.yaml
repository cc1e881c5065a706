accepted/try_each_note.py:
  model_solution: true

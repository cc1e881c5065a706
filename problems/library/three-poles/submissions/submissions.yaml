accepted/ordered_questions.py:
  model_solution: true

accepted/check_step_by_step.py:
  model_solution: true

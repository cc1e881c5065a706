accepted/chain_of_conditions.py:
  model_solution: true

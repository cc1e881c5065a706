accepted/monotone_chain.py:
  model_solution: true

accepted/sieve_and_prefix_sums.py:
  model_solution: true

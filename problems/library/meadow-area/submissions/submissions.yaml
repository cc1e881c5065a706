accepted/cross_product.py:
  model_solution: true

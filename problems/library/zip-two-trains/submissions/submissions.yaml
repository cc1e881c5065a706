accepted/lighter_front_car.py:
  model_solution: true

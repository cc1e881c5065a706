kind: function
rating: 1500
prompts: ignore
hints:
  - >-
    The numbers are in no order, so they do not tell you which way to go. What would you do if you
    had both routes written down?
  - >-
    The two routes part at a clearing if one goal is to its left and the other to its right, or if
    it is a goal itself and the other lies beyond it.
  - >-
    Let a recursive call return `None` if it finds no goal, the goal if it finds one, and the answer
    if it finds both. What must it return when both of its sides find something?
generate:
  secret/12-random-small: 40 random 12
  secret/13-deepest: 400 deep 13
  secret/14-full-rows: 400 full 14
  secret/15-random-largest: 400 random 15

kind: function
credits_each_test: true
rating: 1100
prompts: ignore
hints:
  - >-
    What must a bottle remember from one call to the next? Store that in `__init__`, as attributes
    such as `self.water`.
  - >-
    In `fill` and `drink`, first work out how much water really moves. It is the smaller of two
    amounts. Then change the attribute, and return the result.
  - >-
    In `pour_into`, `other` is a bottle too, so you can call its methods. Fill it with all that you
    have. Whatever would spill is what you keep.

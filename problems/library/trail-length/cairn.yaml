kind: function
credits_each_test: true
rating: 1100
prompts: ignore
hints:
  - >-
    Python turns `a + b` into `a.__add__(b)`, `a == b` into `a.__eq__(b)`, `a < b` into
    `a.__lt__(b)`, and `str(a)` into `a.__str__()`.
  - >-
    You need not store what you are given. Which single number would make adding and comparing easy?
  - >-
    Store the whole length in metres. `__add__` returns a new `Length(0, total)`. Only `__str__`
    needs kilometres: `metres // 1000`, with `metres % 1000` left over.

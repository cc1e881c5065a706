kind: function
rating: 1100
prompts: ignore
hints:
  - >-
    `line.split()` gives the entries. A list makes a good pile: `append` puts a value on top, and
    `pop` takes the top one off.
  - >-
    The first value that you take off is the one on the right of the sign. And take care that `-7`
    is a number, while `-` is a sign.
  - >-
    Python's `//` rounds down, so `-7 // 2` is `-4`. Divide `abs(a)` by `abs(b)` with `//`, and make
    the result negative if just one of the two was negative.
generate:
  secret/13-longest-mixed: 100 mixed 1
  secret/14-longest-deep-pile: 100 deep 2
  secret/15-largest-result: 100 product 3

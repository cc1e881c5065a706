kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    There are $n$ towers and $n$ rows, and no two towers share a row. How many towers does each row
    have?
  - >-
    Place the towers row by row. As soon as a new tower sees an earlier one, give that choice up.
  - >-
    Along one kind of diagonal, `row + column` stays the same. Along the other, `row - column` does.
    Keep three sets, of the columns and the two kinds of diagonal that are taken, and undo your
    changes after each recursive call.
generate:
  secret/13-some-bog: 8 15 1
  secret/14-much-bog: 8 25 5
  secret/15-largest-with-bog: 10 20 3

kind: function
credits_each_test: true
rating: 1000
prompts: ignore
hints:
  - >-
    What does `int("1?")` do? Try it, and note the name of the error.
  - >-
    Code in a `try:` block may fail. If it raises a `ValueError`, Python goes on in the `except
    ValueError:` block instead of stopping.
  - >-
    Put the `try` inside the loop, so that the loop goes on after a smudged note. Append `int(note)`
    in the `try` block, and count the note in the `except` block.

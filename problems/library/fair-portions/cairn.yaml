kind: function
credits_each_test: true
rating: 1000
prompts: ignore
hints:
  - >-
    A parameter gets a default in the `def` line, as in `def greet(name, word="Hello"):`. The
    starter code has none yet, so add them first.
  - >-
    With `left` nuts to share, everyone gets `left // people`. The first `left % people` walkers get
    one more.
  - >-
    Apply the limit last: cut each portion down to `most`. Check for a limit with `most is not
    None`, because `0` is a limit too.

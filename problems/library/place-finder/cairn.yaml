kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    Looking at every name for each `count` is too slow. Could `add` and `remove` do some of the work
    in advance?
  - >-
    A name has at most 10 letters. So it has at most 11 prefixes, and only their counts change when
    it comes or goes.
  - >-
    Keep a count for each prefix, in a dictionary or in the nodes of a trie. Also keep track of the
    whole names, so that adding one twice or removing a missing one changes no count.
generate:
  secret/11-few-letters: 100 2 1 4 1
  secret/12-medium: 500 4 1 6 2
  secret/13-largest-shared-prefixes: 6000 3 8 10 3
  secret/14-largest-whole-alphabet: 6000 26 2 7 4

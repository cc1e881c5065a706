kind: function
rating: 1500
prompts: ignore
hints:
  - >-
    Every reading has a last word. What is left when you take it away?
  - >-
    Let `ways[end]` be the number of readings of the first `end` letters, with `ways[0] = 1`. Work
    it out from earlier entries.
  - >-
    A word has at most 10 letters. So for each end, try just the 10 pieces that stop there, and look
    each up in a set. If `sign[start:end]` is a word, add `ways[start]`.
generate:
  secret/13-two-letters: 500 40 2 1
  secret/14-whole-alphabet: 2000 300 26 2
  secret/15-largest: 20000 5000 3 3

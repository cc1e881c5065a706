kind: function
rating: 1100
prompts: ignore
hints:
  - >-
    Comparing each sign with every pile is too slow. Can you work out a label from one word alone,
    which is the same just for words that are alike?
  - >-
    What happens to `lake` and `leak` if you sort the letters of each?
  - >-
    Use the sorted letters, joined into a string, as a key in a dictionary of lists. A dictionary
    keeps its keys in the order in which they were first added.
generate:
  secret/11-three-letters: 300 3 1 4 1
  secret/12-whole-alphabet: 300 26 1 2 2
  secret/13-few-large-piles: 20000 2 1 3 3
  secret/14-many-small-piles: 20000 26 8 8 4

kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    Think of each word as a place, and each change as a step. Which search finds the fewest steps?
  - >-
    Use breadth-first search. Comparing each word with all the others is too slow, so find a word's
    neighbours without looking through the list.
  - >-
    Cover one letter: `cart` and `cant` both become `ca_t`. Keep a dictionary from each such pattern
    to its words. Or try all 26 letters in each place, and look the result up in a set.
generate:
  secret/13-long-way: 250 5 26 chain 1
  secret/14-random: 400 4 7 far 2
  secret/15-crowded: 5000 3 26 far 3
  secret/16-largest-cut-off: 5000 5 7 cut-off 4

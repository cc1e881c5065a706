kind: function
must_not_use: [sorted, .sort]
rating: 1100
prompts: ignore
hints:
  - >-
    Which cars could be at the front of the new train?
  - >-
    Once you have taken the lighter of the two front cars, you have the same task again, with one
    car fewer.
  - >-
    Start the new train with a spare car, and remember its last car. Keep coupling on the lighter
    front car, from `a` if they weigh the same. When one train runs out, couple on all that is left
    of the other.
generate:
  secret/11-many-ties: 700 900 20 11
  secret/12-long-and-short: 20000 5 100000 12
  secret/13-longest: 20000 20000 100000 13

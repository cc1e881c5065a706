rating: 1100
prompts: ignore
hints:
  - >-
    There are too many pairs to try them all. If you choose a pack of weight $w$, what must the
    other one weigh?
  - >-
    A dictionary can tell you at once whether you have seen a weight, and at which position.
  - >-
    Go through the packs in order. Look for the partner before you add the pack to the dictionary,
    so that no pack is paired with itself.
generate:
  secret/20-medium-pair: pair 500 1
  secret/21-medium-none: none 500 2
  secret/22-largest-pair: pair 50000 3
  secret/23-largest-none: none 50000 4

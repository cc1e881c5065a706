rating: 1400
prompts: ignore
hints:
  - >-
    If the field had only one row, which sums would you work out beforehand, so that a patch needs
    one subtraction?
  - >-
    For each square, store the sum of the rectangle that reaches from the top left corner of the
    field to that square.
  - >-
    Take the stored rectangle that ends at the patch's bottom right corner. Cut off the part above
    the patch, and the part to its left. One piece has now been cut off twice.
generate:
  secret/09-long-and-low: 4 300 500 any 1
  secret/10-tall-and-thin: 300 4 500 any 2
  secret/11-random: 300 300 20000 any 3
  secret/12-wide-patches: 300 300 20000 wide 4

rating: 1700
prompts: ignore
hints:
  - >-
    To go on from any year, you need only the last $k$ counts. Think of one year as a step that
    turns a list of $k$ counts into the next such list.
  - >-
    Each number in the new list is a sum of multiples of the old ones. So the step is a $k \times k$
    matrix. What is the matrix for two years at once?
  - >-
    Square the matrix again and again, to get jumps of $1, 2, 4, 8, \ldots$ years. Use the jumps
    that add up to $n - 1$, and take remainders after every product.

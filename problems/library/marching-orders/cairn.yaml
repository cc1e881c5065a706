kind: function
rating: 1300
prompts: ignore
hints:
  - >-
    Build a line from the front. Which instruments may come next?
  - >-
    Keep a count of how many players of each instrument are still waiting. Choose an instrument, not
    a player, so that no line is made twice.
  - >-
    Write a recursive function that takes the line so far. For each instrument in alphabetical order
    that has a player left and is not the last one used: lower its count, recurse, and raise the
    count again.

rating: 800
prompts: ignore
hints:
  - >-
    Find the gold score first. Which scores are then still in the running for silver?
  - >-
    `max(scores)` gives the highest value of a list. Build a second list with only the scores that
    are below it.
  - >-
    If the second list is empty, print `none`. Otherwise print its highest value.

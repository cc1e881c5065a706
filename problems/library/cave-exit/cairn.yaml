rating: 1400
prompts: ignore
hints:
  - >-
    Which squares can you reach in one step? Which need exactly two?
  - >-
    A square needs $d + 1$ steps if it is next to a square that needs $d$, and you have not reached
    it before.
  - >-
    Keep the squares in a queue, and always go on from the one that has waited longest. Note a
    square's distance when it joins the queue, and never add it again.
generate:
  secret/09-one-row: 1 200 0 1
  secret/10-one-column: 200 1 0 2
  secret/11-random-wide: 15 40 25 3
  secret/12-random-tall: 40 15 25 4
  secret/13-no-rock: 200 200 0 5
  secret/14-winding: 200 200 winding 6
  secret/15-random-largest: 200 200 30 7

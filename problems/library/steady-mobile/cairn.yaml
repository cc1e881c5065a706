kind: function
rating: 1300
prompts: ignore
hints:
  - >-
    It is not enough to look at the top bead. Can you draw a mobile whose two sides are equally
    tall, but which is not steady?
  - >-
    If you know the heights of the two sides of a bead, you can check that bead, and you know its
    own height too.
  - >-
    Write a recursive function that returns the height of a part, or `None` if any bead in that part
    tilts. Pass a `None` from either side straight up.
generate:
  secret/13-longest-chain: chain 400 13
  secret/14-thin: thin 12 14
  secret/15-snipped: snipped 12 15

rating: 1200
prompts: ignore
hints:
  - >-
    Keep track of the lowest and the highest marker that could still hide the stone. How does each
    reply change them?
  - >-
    Whatever the reply is, you want few markers to be left. Which guess makes the worse of the two
    cases as small as possible?
  - >-
    Guess the middle of the range. After `higher` or `lower`, leave the guessed marker itself out of
    the new range.

rating: 1400
prompts: ignore
hints:
  - >-
    Sliding a meadow across the map changes neither answer. Slide it so that post $A$ is at $(0,
    0)$.
  - >-
    Now let $B = (p, q)$ and $C = (r, s)$. Draw the rectangle round the triangle, and take away the
    parts outside it. Can you get twice the area without roots or division?
  - >-
    Work out $ps - qr$ for a few small meadows, with $C$ on either side. Its size is twice the area,
    and its sign tells the side. Keep to integers.
generate:
  secret/10-crowded: 300 2 1
  secret/11-random-medium: 200 1000 2
  secret/12-random-largest: 1000 1000000000 3

rating: 800
prompts: ignore
hints:
  - >-
    Read the slope with `int(input())`. Then use `if` to ask whether the trail is green.
  - >-
    `elif` asks another question, but only when all the earlier answers were no. `else` takes
    whatever is left.
  - >-
    Try your program on $9$, $10$, $24$, $25$, $39$ and $40$. Do you need `<` or `<=`?

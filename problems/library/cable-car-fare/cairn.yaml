rating: 800
prompts: ignore
hints:
  - >-
    Take it in two steps. First find the basic fare from the age. Then decide whether to add to it.
  - >-
    `if`, `elif` and `else` choose one of several branches. Once you know that the age is not under
    $6$, `age < 18 or age >= 65` finds everyone who pays $7$.
  - >-
    After that, use a separate `if`. Add $3$ when the fare is above $0$, `and` the hour is at least
    $10$, `and` the hour is at most $13$.

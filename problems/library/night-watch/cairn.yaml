rating: 800
prompts: ignore
hints:
  - >-
    Try a rota of three names by hand. What does it look like after three nights? And after four?
  - >-
    After $n$ nights the rota is as it began, so only the remainder `k % n` matters.
  - >-
    With `cut = k % n`, the first `cut` names have moved to the end. The slices `names[:cut]` and
    `names[cut:]` are the two parts, and `+` joins lists.

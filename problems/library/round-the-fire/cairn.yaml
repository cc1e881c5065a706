rating: 1300
prompts: ignore
hints:
  - >-
    Keep a list of the campers who are still at the fire, and the index at which the next count
    starts.
  - >-
    Counting one word at a time is too slow. With $m$ campers left, where is the count after $m$
    words?
  - >-
    If the count starts at index $i$, the last word falls on index $(i + k - 1) \bmod m$. Once that
    camper is removed, who has that index?

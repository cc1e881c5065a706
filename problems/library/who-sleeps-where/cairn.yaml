comparison: by_line
rating: 900
prompts: ignore
hints:
  - >-
    A room can have many guests. What could a dictionary store under a room's number?
  - >-
    Keep a list of names for each room. When you meet a room for the first time, give it an empty
    list. Then append the name.
  - >-
    `sorted(rooms)` gives the keys of the dictionary in order, and `sorted(rooms[room])` gives the
    names. Make the keys integers, so that $2$ comes before $10$.

kind: function
rating: 1100
prompts: ignore
hints:
  - >-
    There are too many pairs to try them all. How can the order of the lists rule some out?
  - >-
    Compare the first bus station with the first train station. Say that the bus station has the
    smaller place. Can any later train station be closer to it?
  - >-
    Keep one index in each list. Note the gap between the two stations, and move on from the one
    with the smaller place. Stop when either list runs out.
generate:
  secret/12-few-buses: 5 20000 random 1
  secret/13-few-trains: 20000 5 random 2
  secret/14-medium: 300 400 random 3
  secret/15-largest: 20000 20000 spaced 4

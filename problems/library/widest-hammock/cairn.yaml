kind: function
rating: 1300
prompts: ignore
hints:
  - >-
    Begin with the widest hammock, from the first post to the last. What must a narrower one have,
    to be better?
  - >-
    Take the shorter of the two outer posts. Can it give more comfort with any other partner?
  - >-
    Keep an index at each end. Note the comfort, then move the index of the shorter post one step
    inwards. Go on until the indices meet.
generate:
  secret/11-random: 400 random 1
  secret/12-hill: 500 hill 2
  secret/13-largest-hill: 30000 hill 3
  secret/14-largest-comfort: 30000 tallest 4

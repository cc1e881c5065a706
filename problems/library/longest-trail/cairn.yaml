rating: 1700
prompts: ignore
hints:
  - >-
    One search from a camp gives its distance to every other camp. A search from every camp is too
    slow, though.
  - >-
    Draw a few maps. Pick any camp and find the camp farthest from it. What does that camp have to
    do with the longest trail?
  - >-
    The camp farthest from any camp is one end of a longest trail. Search once more from there. Use
    your own stack, as recursion may go very deep.
generate:
  secret/09-random-small: random 15 1 20 1
  secret/10-star: star 300 1 1000000 2
  secret/11-binary: binary 511 1 1000 3
  secret/12-random-medium: random 500 1 1000000 4
  secret/13-longest-chain: chain 30000 1000000 1000000 5
  secret/14-random-largest: random 30000 1 1000000 6

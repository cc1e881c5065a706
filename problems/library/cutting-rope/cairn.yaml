rating: 1500
prompts: ignore
hints:
  - >-
    Turn the question round. If someone names a length, how many pieces of that length can you cut?
  - >-
    If a length gives enough pieces, what can you say about every shorter length?
  - >-
    Keep one length that works and one that does not. Try the length halfway between them, and
    repeat until they are neighbours.
generate:
  secret/11-random-small: 20 37 1 1000 1
  secret/12-random-medium: 300 5000 1 100000 2
  secret/13-huge-counts: 20000 1000000000 900000000 1000000000 3
  secret/14-few-pieces-each: 20000 15000 1 1000000000 4
  secret/15-largest: 20000 20001 1000000000 1000000000 5

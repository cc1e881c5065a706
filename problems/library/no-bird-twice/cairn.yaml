kind: function
rating: 1300
prompts: ignore
hints:
  - >-
    Suppose that you know the longest good stretch that ends at one photo. How does it change when
    you add the next photo?
  - >-
    If the new bird is in the stretch already, you need not start from nothing. Which photos must
    go, and which can stay?
  - >-
    Keep the start of the stretch, and a set of the birds in it. While the new bird is in the set,
    remove the bird at the start and move the start on. Then add the new bird.
generate:
  secret/11-few-birds: 1000 12 random 1
  secret/12-many-visits: 30000 40 random 2
  secret/13-largest-all-different: 30000 30000 rounds 3
  secret/14-largest-long-windows: 30000 16000 rounds 4

rating: 1000
prompts: ignore
hints:
  - >-
    Go through the queue from front to back. What do you need to know to decide whether the next
    hiker can board?
  - >-
    Keep the load that is on the ferry. If the next hiker would take it over the limit, a new trip
    begins, with that hiker on board.
  - >-
    A load equal to the limit is allowed. Check too that you count the last trip, which may not be
    full.
generate:
  secret/20-random-small: 30 12 12 1
  secret/21-many-exact-fits: 1000 10 4 2
  secret/22-one-long-trip: 50000 1000000 20 3
  secret/23-largest: 50000 1000000 1000000 4

rating: 1300
prompts: ignore
hints:
  - >-
    Start from one square of water. How could you find all the other squares of its lake?
  - >-
    Keep a list of squares that you still have to visit. Take one out, and add its neighbours that
    are water. Mark each square as you add it, so that it is never added again.
  - >-
    Go through the whole map. Each time that you meet water that is not marked, count one lake and
    mark all of it.
generate:
  secret/08-one-row: 1 200 60 1
  secret/09-one-column: 200 1 60 2
  secret/10-random-wide: 15 40 50 3
  secret/11-random-tall: 40 15 65 4
  secret/12-all-water: 200 200 100 5
  secret/13-most-lakes: 200 200 chequered 6
  secret/14-random-largest: 200 200 58 7

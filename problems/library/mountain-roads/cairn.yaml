rating: 1700
prompts: ignore
hints:
  - >-
    The route with the fewest roads need not be the quickest. Keep the best time that you have found
    so far for each camp.
  - >-
    Among the camps that you have not dealt with, take the one with the smallest time. Can any other
    route still reach it sooner?
  - >-
    Deal with that camp by trying each road out of it. To find the next camp quickly, keep pairs of
    time and camp in a heap (`heapq`), and skip the pairs that are out of date.
generate:
  secret/10-random-small: random 12 25 1
  secret/11-every-pair: random 50 1225 2
  secret/12-random-medium: random 300 900 3
  secret/13-many-equal-routes: diamonds 151 7
  secret/14-long-chain: chain 8000 4
  secret/15-busy-camp: hub 10000 5
  secret/16-random-largest: random 20000 40000 6

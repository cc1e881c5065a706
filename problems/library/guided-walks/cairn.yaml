rating: 1300
prompts: ignore
hints:
  - >-
    Think only about which walk to join first. The one that starts first may last all day. Which
    choice leaves the most time for the others?
  - >-
    Joining the walk that ends first is never a mistake. Afterwards you face the same question, with
    the walks that have not yet started.
  - >-
    Sort the walks by their end. Go through them once, and keep the time at which you are free
    again.
generate:
  secret/20-random-small: 25 40 8 1
  secret/21-many-ties: 1000 200 10 2
  secret/22-long-walks: 1000 1000000000 500000000 3
  secret/23-largest-crowded: 50000 100000 30 4
  secret/24-largest: 50000 1000000000 200000 5

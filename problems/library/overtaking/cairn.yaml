rating: 1700
prompts: ignore
hints:
  - >-
    For the first subtask, look at every pair. For the second, keep count of how many earlier
    cyclists have each arrival time.
  - >-
    Split the cyclists into the first half to start and the second half. An overtaking is within one
    half, or between the two. Does the order inside each half matter for those between?
  - >-
    If both halves are sorted by arrival time, one pass with two pointers counts the pairs between
    them. Let a recursive function return both the count and the sorted times, as in merge sort.
generate:
  secret/1-small/07-random: random 1000 1000000000 1
  secret/2-few-times/11-random: random 40000 20 2
  secret/3-large/12-many-ties: random 1100 300 3
  secret/3-large/13-falling: falling 1200 1000000000 4
  secret/3-large/14-random: random 40000 1000000000 5

kind: function
rating: 1600
prompts: ignore
hints:
  - >-
    Sorting all the times again for each runner is too slow. Which of them do you really need to
    see?
  - >-
    Split the times into a faster half and a slower half. The middle depends only on the greatest
    time in the one and the smallest in the other.
  - >-
    Keep each half in a heap. `heapq` gives the smallest item, so store the faster half with minus
    signs. After each new time, move one across if needed, so that the faster half is as large as
    the other, or larger by one.
generate:
  secret/11-many-ties: 600 8 random 11
  secret/12-random: 801 100000 random 12
  secret/13-long-fall: 1000 100000 falling 13
  secret/14-most-runners: 40000 100000 random 14

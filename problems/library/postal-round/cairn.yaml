rating: 1900
prompts: ignore
hints:
  - >-
    For the first subtask, try every order of the villages.
  - >-
    Two unfinished rounds have visited the same villages, and stand in the same one now. Is there
    any reason to keep the slower?
  - >-
    For each set of visited villages and each last village, find the least time. Try each village
    that could have come just before the last. Write a set as the bits of an integer, and go through
    the sets in increasing order.
generate:
  secret/1-small/09-some-roads: 7 28 1 1
  secret/1-small/10-all-roads: 8 56 1 2
  secret/2-large/12-nine-villages: 9 50 1 3
  secret/2-large/13-some-roads: 13 80 1 4
  secret/2-large/14-all-roads-alike: 14 182 950 5

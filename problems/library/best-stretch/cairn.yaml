rating: 1400
prompts: ignore
hints:
  - >-
    For the first subtask, try every first and last section, and add up what lies between them.
  - >-
    When a stretch grows by one section, there is no need to add it all up again. That is enough for
    the second subtask.
  - >-
    Suppose that you know the best sum of a stretch that ends at section $i$. What is the best sum
    of one that ends at section $i + 1$? There are only two choices.
generate:
  secret/1-small/08-random: 100 -1000 1000 1
  secret/2-medium/09-all-negative: 300 -1000000 -5 2
  secret/2-medium/10-mostly-positive: 300 -50 100 3
  secret/2-medium/11-random: 2500 -1000000 1000000 4
  secret/3-large/12-all-negative: 200 -1000000 -1000 5
  secret/3-large/13-random: 100000 -1000000 1000000 6
  secret/3-large/14-largest-sum: 100000 1000000 1000000 7

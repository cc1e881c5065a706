rating: 1800
prompts: ignore
hints:
  - >-
    For each camp, find the most nights in a plan that ends there. Which earlier camps can come just
    before it? This solves the first subtask.
  - >-
    Two plans have the same number of nights, but one ends lower. Is there any reason to keep the
    other?
  - >-
    For each number of nights, keep the lowest height at which such a plan can end. This list is
    always sorted, and a new camp changes only one entry. Find it by binary search.
generate:
  secret/1-small/08-few-heights: 200 0 10 1
  secret/1-small/09-random: 1000 0 1000000000 2
  secret/2-large/10-rough-climb: 800 1 30 3
  secret/2-large/11-random: 30000 0 1000000000 4
  secret/2-large/12-always-uphill: 50000 20000 20000 5
  secret/2-large/13-long-rough-climb: 20000 2 6 6

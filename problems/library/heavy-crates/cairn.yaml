rating: 2000
prompts: ignore
hints:
  - >-
    There are $2^{34}$ loads, which is too many to list. But $2^{17}$ is only $131\,072$.
  - >-
    Split the crates into two halves. Every load is a choice from the first half together with a
    choice from the second. List the weights of all choices in each half.
  - >-
    If the first choice weighs $s$, the second may weigh at most $c - s$. Sort the second list, and
    count those entries by binary search.
generate:
  secret/1-few-crates/07-random: 15 4000000000 1 1000000000 1
  secret/2-small-limit/10-random: 34 10000 400 800 2
  secret/3-large/12-few-fit-together: 31 1500000000 100000000 1000000000 3
  secret/3-large/13-nearly-equal-weights: 33 15999200000 999900000 1000000000 4
  secret/3-large/14-random: 34 12000000000 400000000 1000000000 5

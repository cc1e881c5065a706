rating: 1500
prompts: ignore
hints:
  - >-
    A new bridge either changes nothing or makes two groups into one. How do the two answers change
    in each case?
  - >-
    Let one island lead each group. Two islands are in the same group if they have the same leader.
    Only the leader needs to know the group's size.
  - >-
    Give each island a parent, so that following parents ends at the leader. To join two groups,
    make the larger group's leader the parent of the other leader. That keeps the way to the leader
    short.
generate:
  secret/10-random-small: random 30 40 1
  secret/11-random-medium: random 500 700 2
  secret/12-fan-in: fan-in 20000 30000 3
  secret/13-fan-out: fan-out 20000 30000 4
  secret/14-random-largest: random 20000 30000 5

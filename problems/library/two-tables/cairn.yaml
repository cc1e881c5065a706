kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Seat one guest. Whose table is now decided? And whose after that?
  - >-
    Guests who are linked by a chain of quarrels form a group. A group can be seated in two ways or
    in none, and it does not affect the other groups.
  - >-
    Go through the guests in order. Put one who has no seat yet at table `A`, and search from there,
    giving each rival the other table. If two rivals ever have the same table, return `None`.
generate:
  secret/12-small-groups: 1000 450 possible 1
  secret/13-one-bad-quarrel: 600 2000 spoilt 2
  secret/14-largest: 10000 10000 possible 3

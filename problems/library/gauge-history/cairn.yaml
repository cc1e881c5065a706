kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Keep the readings of each gauge apart from the others. In what order do they arrive?
  - >-
    The times of one gauge are sorted already. You need the last one that is not after the time
    asked for, without looking at them all.
  - >-
    Keep a list of times and a list of levels for each name. `bisect_right(times, time)` counts the
    readings at or before `time`. The last of those is the answer, if there is one.
generate:
  secret/12-crowded-times: 150 2 2 1
  secret/13-many-gauges: 1000 26 5000 2

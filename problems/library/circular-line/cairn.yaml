kind: function
rating: 1400
prompts: ignore
hints:
  - >-
    Ride along the line. Which stop is the first that you come to for a second time?
  - >-
    Zones repeat, so you must compare the stops themselves. You can do that with `is`, and a stop
    can be a key in a dictionary.
  - >-
    Note how many stops came before each stop. When you meet a stop again, its number is the length
    of the tail, and the stops since then are the loop.
  - >-
    To do without the dictionary, send out two trams, one twice as fast as the other. They meet on
    the loop. From there and from the start, it is then the same ride to the first stop of the loop,
    apart from whole rounds.

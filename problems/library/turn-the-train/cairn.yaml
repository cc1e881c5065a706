kind: function
rating: 1200
prompts: ignore
hints:
  - >-
    Draw the train as boxes and arrows. Which arrows are different afterwards?
  - >-
    You need the car just before the part. If the part starts at the front there is no such car, so
    couple a spare one on, and take it off at the end.
  - >-
    The first car of the part will end up as its last. Keep taking out the car just behind it, and
    put that car at the start of the part. Do so `last - first` times.

kind: function
rating: 1300
prompts: ignore
hints:
  - >-
    The hut needs as many beds as it has guests at its fullest moment. At which moments can the
    number of guests change?
  - >-
    It does not matter who arrives or leaves. Each arrival adds 1 to the count, and each departure
    takes 1 away.
  - >-
    Sort all arrivals and departures together by time, with the departures first on a tie. Keep a
    running count, and note its greatest value.
generate:
  secret/12-many-ties: 600 40 5 12
  secret/13-short-stays: 800 1000000000 9000000 13
  secret/14-most-bookings: 20000 1000000000 600000000 14

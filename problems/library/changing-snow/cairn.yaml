rating: 1800
prompts: ignore
hints:
  - >-
    Looking at every pole of every trip is too slow. What could you remember about a whole block of
    poles?
  - >-
    Keep the greatest depth of each block. A trip covers some whole blocks and two loose ends. How
    many blocks does one new measurement affect?
  - >-
    Blocks of about $\sqrt{n}$ poles are fast enough. Faster still, keep the maximum of each pair of
    poles, of each pair of pairs, and so on. When a depth changes, work those above it out again, as
    it may have fallen.
generate:
  secret/11-power-of-two: random 64 300 1
  secret/12-just-below-a-power: random 1023 1000 2
  secret/13-short-trips: short 3000 2000 3
  secret/14-long-trips: long 100000 8000 4

# Counts the ways to the last stone, not to the far bank.
input()
before, here = 0, 1
for place in input():
    before, here = here, ((before + here) % 1_000_000_007 if place == "o" else 0)
print(here)

MODULUS = 1_000_000_007

input()
places = input() + "o"  # The far bank is as good as a stone.
before, here = 0, 1  # The ways to reach the last two places.
for place in places:
    ways = (before + here) % MODULUS if place == "o" else 0
    before, here = here, ways
print(here)

# Prints the whole count instead of its remainder.
input()
before, here = 0, 1
for place in input() + "o":
    before, here = here, (before + here if place == "o" else 0)
print(here)

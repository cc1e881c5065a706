# Takes the largest (count, name) pair, so a tie goes to the last name in the alphabet.
from collections import Counter

counts = Counter(input() for _ in range(int(input())))
count, name = max((count, name) for name, count in counts.items())
print(name, count)

# Breaks a tie by the order of the notebook instead of the alphabet.
from collections import Counter

counts = Counter(input() for _ in range(int(input())))
print(*counts.most_common(1)[0])

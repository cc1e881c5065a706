def digit(label, power):
    """The label's digit for this power of 3 in balanced ternary: -1, 0 or 1."""
    return ((label + power // 2) // power + 1) % 3 - 1


n = int(input())
labels = [label for label in range(-(n // 2), n // 2 + 1) if label != 0 or n % 2 == 1]
heavy_label = 0
for power in 1, 3, 9, 27, 81, 243, 729:
    left = [coin for coin, label in enumerate(labels, start=1) if digit(label, power) == 1]
    right = [coin for coin, label in enumerate(labels, start=1) if digit(label, power) == -1]
    if left:
        print("?", len(left), *left, *right, flush=True)
        heavy_label += power * {"left": 1, "equal": 0, "right": -1}[input()]
print("!", labels.index(heavy_label) + 1, flush=True)

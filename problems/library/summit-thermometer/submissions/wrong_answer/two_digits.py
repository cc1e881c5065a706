# Keeps only two digits after the point.
f = float(input())
print(f"{(f - 32) * 5 / 9:.2f}")

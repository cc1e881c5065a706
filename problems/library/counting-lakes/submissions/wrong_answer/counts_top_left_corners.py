# Counts water with none above it or to its left, but one lake can have many such squares.
h, w = map(int, input().split())
water = {(r, c) for r in range(h) for c, square in enumerate(input()) if square == "~"}
print(sum((r - 1, c) not in water and (r, c - 1) not in water for r, c in water))

# Stays at every camp that is higher than the last, although one high camp can block many.
input()
nights = last = 0
for height in map(int, input().split()):
    if height > last:
        nights += 1
        last = height
print(nights)

# Without brackets, only the 32 is multiplied and divided.
f = float(input())
print(f - 32 * 5 / 9)

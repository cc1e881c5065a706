# Adds a boat even when nobody is left over.
n = int(input())
k = int(input())
boats = n // k + 1
print(boats)
print(boats * k - n)

# Prints the people left over instead of the free seats.
n = int(input())
k = int(input())
print((n + k - 1) // k)
print(n % k)

# Says that k seats are free when every boat is full.
n = int(input())
k = int(input())
print((n + k - 1) // k)
print(k - n % k)

n = int(input())
k = int(input())
boats = (n + k - 1) // k
print(boats)
print(boats * k - n)

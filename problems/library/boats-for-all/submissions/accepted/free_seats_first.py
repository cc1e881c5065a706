n = int(input())
k = int(input())
left_over = n % k
free = (k - left_over) % k  # With nobody left over, this is 0 and not k.
print((n + free) // k)
print(free)

# Divides the total weight by the limit, as if every trip could be filled.
n, limit = map(int, input().split())
total = sum(map(int, input().split()))
print((total + limit - 1) // limit)

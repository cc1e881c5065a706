# Divides the total length by k, as if the ropes could be tied together.
n, k = map(int, input().split())
print(sum(map(int, input().split())) // k)

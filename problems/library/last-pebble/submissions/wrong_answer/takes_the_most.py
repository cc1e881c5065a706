# Assumes that both players always take as many pebbles as they can.
for _ in range(int(input())):
    n, k = map(int, input().split())
    turns = (n + k - 1) // k
    print("first" if turns % 2 == 1 else "second")

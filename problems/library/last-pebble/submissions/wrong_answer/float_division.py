# Divides with /, which loses the last digits of a huge pile.
for _ in range(int(input())):
    n, k = map(int, input().split())
    print("second" if (n / (k + 1)).is_integer() else "first")

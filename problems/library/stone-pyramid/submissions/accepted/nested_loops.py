n = int(input())
for spaces in range(n - 1, -1, -1):
    for _ in range(spaces):
        print(" ", end="")  # With end="", the next print goes on in the same line.
    for _ in range(n - spaces):
        print("[]", end="")
    print()

# Prints the right winner in the wrong letter case.
for _ in range(int(input())):
    n = int(input())
    print("first" if n % 7 > 1 else "second")

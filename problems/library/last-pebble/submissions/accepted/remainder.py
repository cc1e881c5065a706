for _ in range(int(input())):
    n, k = map(int, input().split())
    if n % (k + 1) == 0:
        print("second")
    else:
        print("first")

for _ in range(int(input())):
    n, k = map(int, input().split())
    # A round takes k + 1 pebbles and does not change the winner. Remove many rounds at once.
    batches = [k + 1]
    while batches[-1] < n:
        batches.append(2 * batches[-1])
    for batch in reversed(batches):
        if batch <= n:
            n -= batch
    print("first" if n > 0 else "second")

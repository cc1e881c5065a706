# Compares each cyclist only with the one who set off just before.
n = int(input())
times = list(map(int, input().split()))
print(sum(times[i - 1] > times[i] for i in range(1, n)))

from statistics import mean

input()  # The list knows its own length, so n is not needed.
times = list(map(int, input().split()))
print(mean(times))
